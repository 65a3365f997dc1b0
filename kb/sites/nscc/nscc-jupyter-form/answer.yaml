area: apps
related: [jupyter, jupyter-environment, nscc-sprojects, end-session]
keywords: [Jupyter Notebook form]
