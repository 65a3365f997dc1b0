area: resources
related: [openmp-threads, mpi-jobs, request-memory, job-limits]
errors:
  - cannot be used with "select" or "place"
  - nodes, setting nnodes to
  - "qsub: node(s) specification error"
keywords: [--cpus-per-task, --ntasks, --nodes, --ntasks-per-node, --exclusive, ncpus, select, CPU, ppn]
