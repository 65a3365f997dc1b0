area: resources
related: [out-of-memory, job-efficiency, request-cpus, cluster-hardware]
errors:
  - Invalid --mem specification
  - "--mem-per-gpu are mutually exclusive"
  - MaxMemPerLimit
keywords: [--mem, --mem-per-cpu, --mem-per-gpu, DefMemPerCPU, MaxMemPerNode, RAM, GB, mem=]
