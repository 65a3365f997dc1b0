area: resources
related: [job-pending, gpu-availability, cluster-hardware, scheduler-unreachable]
errors:
  - Required node not available (down, drained or reserved)
  - Nodes required for job are DOWN
  - Reserved for maintenance
  - Requested reservation is invalid
keywords: [sinfo, sinfo -R, idle, mix, alloc, drain, drng, maint, resv, A/I/O/T, pbsnodes -l, offline, job-busy]
probes: [jobs]
