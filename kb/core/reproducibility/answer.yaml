area: software
related: [build-container, python-venv, conda-environments, choose-node]
errors:
  - does not have a deterministic implementation
  - Deterministic behavior was enabled with either
keywords: [seed, set.seed, manual_seed, random_state, PYTHONHASHSEED, CUBLAS_WORKSPACE_CONFIG, use_deterministic_algorithms, pip freeze, conda env export, renv]
