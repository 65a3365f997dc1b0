area: resources
related: [time-limit, cluster-hardware, node-states, request-gpu]
errors:
  - invalid partition specified
  - Invalid partition name specified
  - No partition specified or system default partition
  - group not permitted to use this partition
  - Required partition not available
  - Requested partition configuration not available now
  - "qsub: Unknown queue"
  - Queue is not enabled
  - "Not Running: Queue not started"
  - "qstat: Unknown queue"
keywords: [sinfo, --partition, scontrol show partition, AllowGroups, AllowAccounts, qstat -Q, qsub -q, default_queue]
probes: [jobs, partitions]
