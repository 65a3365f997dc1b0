area: apps
related: [run-r-script, modules, no-internet, rstudio-server]
errors:
  - there is no package called
  - trying to use CRAN without setting a mirror
  - had non-zero exit status
  - is not available for this version of R
  - Would you like to use a personal library instead
  - "ERROR: configuration failed for package"
  - package or namespace load failed for
keywords: [R, install.packages, CRAN, Bioconductor, BiocManager, renv, R_LIBS_USER, .libPaths, library(), 00LOCK, tidyverse]
