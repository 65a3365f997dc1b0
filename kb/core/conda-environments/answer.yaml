area: software
probes: [environment]
related: [python-venv, free-disk-space, no-internet, jupyter-environment]
errors:
  - Run 'conda init' before 'conda activate'
  - Your shell has not been properly configured to use 'conda activate'
  - "conda: command not found"
  - EnvironmentNameNotFound
  - EnvironmentLocationNotFound
  - EnvironmentNotWritableError
  - NoWritableEnvsDirError
  - PackagesNotFoundError
keywords: [conda, conda activate, conda create, conda init, mamba, micromamba, Miniforge, Miniconda, Anaconda, environment.yml, bioconda, conda-pack]
