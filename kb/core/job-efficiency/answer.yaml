area: jobs
related: [request-memory, request-cpus, monitor-running-job, openmp-threads]
probes: [jobs, accounting]
findings: [efficiency]
errors:
  - "seff: command not found"
  - Efficiency statistics may be misleading
keywords: [seff, MaxRSS, TotalCPU, ReqMem, Elapsed, CPU Efficiency, Memory Efficiency, resources_used, cput, reportseff]
