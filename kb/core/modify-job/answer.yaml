area: jobs
related: [time-limit, checkpointing, cancel-job, job-held]
errors:
  - Job is no longer pending execution
  - Cannot modify attribute while job running
keywords: [scontrol update, TimeLimit, MinMemoryNode, qalter, qmove]
