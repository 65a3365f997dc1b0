area: apps
related: [open-ondemand, jupyter, cancel-job, usage-accounting]
errors: []
keywords: [Stop My Server, Hub Control Panel, spawner-jupyterhub, sys/dashboard, Shut Down, JupyterHub, My Interactive Sessions]
