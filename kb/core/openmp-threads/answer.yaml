area: resources
related: [request-cpus, mpi-jobs, monitor-running-job, r-parallel]
errors:
  - Our suggested max number of worker in current system
keywords: [OpenMP, OMP_NUM_THREADS, MKL_NUM_THREADS, OPENBLAS_NUM_THREADS, BLAS, multiprocessing, n_jobs, joblib, os.cpu_count, ompthreads, GIL]
