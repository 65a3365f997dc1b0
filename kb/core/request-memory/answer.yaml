area: resources
related: [out-of-memory, job-efficiency, request-cpus, cluster-hardware]
errors:
  - Invalid --mem specification
  - "--mem-per-gpu are mutually exclusive"
  - MaxMemPerLimit
  - Invalid --mem-per-cpu specification
  - Illegal attribute or resource value Resource_List.mem
keywords: [--mem, --mem-per-cpu, --mem-per-gpu, DefMemPerCPU, MaxMemPerNode, RAM, GB, mem=]
probes: [jobs]
