area: jobs
related: [job-priority, time-limit, job-limits, node-states]
errors:
  - queued and waiting for resources
  - "Not Running: Insufficient amount of resource"
  - ReqNodeNotAvail, May be reserved for other job
keywords: [PENDING, PD, Resources, Priority, BeginTime, ReqNodeNotAvail, REASON, squeue --start]
probes: [jobs, partitions]
findings: [waiting]
