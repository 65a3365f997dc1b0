area: software
related: [conda-environments, command-not-found, no-internet, submit-job]
errors:
  - externally-managed-environment
  - This environment is externally managed
  - ensurepip is not available
  - Defaulting to user installation because normal site-packages is not writeable
  - Can not perform a '--user' install
  - Could not find an activated virtualenv
keywords: [venv, virtualenv, pip, pip install, requirements.txt, python3 -m venv, uv, poetry, site-packages, .py]
