area: jobs
related: [job-pending, job-efficiency, usage-accounting, job-limits]
errors:
  - You are not running a supported priority plugin
keywords: [sprio, sshare, FairShare, fairshare, backfill, PriorityWeight, PriorityDecayHalfLife, --nice, FIFO]
probes: [jobs]
