area: resources
related: [openmp-threads, login-node-rules, segfault, out-of-memory]
errors:
  - Too many open files
  - "fork: retry: Resource temporarily unavailable"
  - "fork: Resource temporarily unavailable"
  - "fork: retry: No child processes"
  - "blas_thread_init: pthread_create"
  - "libgomp: Thread creation failed"
  - can't start new thread
  - cannot modify limit
  - "Warning: RLIMIT_MEMLOCK is"
keywords: [ulimit, RLIMIT_NPROC, RLIMIT_NOFILE, nofile, EMFILE, Errno 24, OMP_STACKSIZE, pthread_create, fork, memlock]
