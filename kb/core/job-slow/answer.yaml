area: resources
related: [openmp-threads, monitor-running-job, filesystem-trouble, gpu-usage]
errors: []
keywords: [cProfile, Rprof, perf, TotalCPU, cpupercent, -O2, benchmark]
