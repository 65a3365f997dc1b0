area: apps
probes: [http]
related: [jupyter-environment, end-session, job-pending, jupyter]
errors:
  - Your session has entered a bad state
  - Please be patient as your job currently sits in queue
  - Your session is currently starting
keywords: [Open OnDemand, OnDemand, OOD, Interactive Apps, My Interactive Sessions, output.log, batch_connect, Launch]
