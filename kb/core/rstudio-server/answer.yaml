area: apps
related: [run-r-script, r-packages, end-session, open-ondemand]
errors:
  - The previous R session was abnormally terminated
  - R is taking longer to start than usual
  - RStudio Initialization Error
keywords: [RStudio, RStudio Server, Posit Workbench, rsession, .Rproj, New Project, IDE]
