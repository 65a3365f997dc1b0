area: resources
related: [request-cpus, openmp-threads, modules, job-slow]
errors:
  - There are not enough slots available
  - appears to have been direct launched using
  - All nodes which are allocated for this job are already filled
  - An error occurred in MPI_Init
  - An ORTE daemon has unexpectedly failed
  - Fatal error in PMPI_Init
keywords: [MPI, mpirun, mpiexec, mpicc, Open MPI, MPICH, Intel MPI, mpi4py, PMIx, pmi2, mpiprocs, PBS_NODEFILE, hostfile]
