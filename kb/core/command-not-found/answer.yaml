area: software
related: [modules, conda-environments, python-venv, job-environment]
probes: [jobs, accounting]
errors:
  - "python: command not found"
  - "python3: command not found"
  - "execve(): python: No such file or directory"
keywords: [PATH, PYTHONPATH, ModuleNotFoundError, No module named, ImportError, command not found, execve, which, .bashrc, "127"]
