area: jobs
related: [checkpointing, job-failed, job-held, partitions]
probes: [jobs, accounting]
errors:
  - DUE TO PREEMPTION
  - DUE TO NODE FAILURE
  - DUE TO JOB REQUEUE
keywords: [PREEMPTED, NODE_FAIL, REQUEUED, SUSPENDED, --requeue, --no-requeue, --open-mode, PreemptMode, SLURM_RESTART_COUNT, run_count, Rerunable]
