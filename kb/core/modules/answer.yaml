area: software
probes: [environment]
related: [command-not-found, install-software, conda-environments]
errors:
  - The following module(s) are unknown
  - Unable to locate a modulefile for
  - exist but cannot be loaded as requested
  - "module: command not found"
  - Lmod has detected the following error
keywords: [module load, module avail, module spider, module list, module purge, module unload, ml, Lmod, MODULEPATH, modulefile]
