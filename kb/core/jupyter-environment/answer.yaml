area: apps
related: [jupyter, conda-environments, python-venv, open-ondemand]
errors:
  - No such kernel named
  - No module named ipykernel
  - requires the ipykernel package
keywords: [ipykernel, kernelspec, kernel.json, sys.executable, Jupyter kernel, "%pip", Change Kernel]
