area: resources
related: [request-cpus, openmp-threads, cluster-hardware]
errors: []
keywords: [SMT, HT, --hint=nomultithread, --threads-per-core, ThreadsPerCore, lscpu, vCPU, OMP_PLACES]
