area: jobs
related: [job-failed, job-output, mpi-jobs, gpu-not-visible]
error_priority: low
errors:
  - cannot change locale
  - "perl: warning: Setting locale failed"
  - "WARNING: a request was made to bind a process"
  - There was an error initializing an OpenFabrics device
  - Setting TMPDIR to /tmp
  - underlay of /etc/localtime required more than
  - when one has already been registered
  - Thus no job control in this shell
keywords: [WARNING, setlocale, LC_ALL, LC_CTYPE, FutureWarning, DeprecationWarning, UserWarning, OpenFabrics, openib, TF-TRT, oneDNN, tput]
