area: jobs
related: [cluster-hardware, request-cpus, request-memory, request-gpu]
errors:
  - Requested node configuration is not available
  - CPU count per node can not be satisfied
  - Node count specification invalid
  - "Can Never Run: Insufficient amount of resource"
  - Not enough total nodes available
  - Memory specification can not be satisfied
  - "submission failed: More processors requested than permitted"
keywords: [PartitionConfig, BadConstraints, PartitionNodeLimit, --test-only, Can Never Run]
probes: [jobs, partitions]
