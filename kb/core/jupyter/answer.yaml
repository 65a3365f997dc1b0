area: apps
related: [jupyter-environment, open-ondemand, end-session, port-forwarding]
errors:
  - Jupyter server could not be started because
  - Jupyter command `jupyter-lab` not found
  - Jupyter command `jupyter-notebook` not found
  - Token authentication is enabled
keywords: [Jupyter, JupyterLab, jupyter lab, jupyter notebook, JupyterHub, ipynb, --no-browser]
