area: jobs
related: [job-failed, job-efficiency, job-output, usage-accounting]
probes: [jobs, accounting]
findings: [failed, completed]
errors:
  - "slurm_load_jobs error: Invalid job id specified"
  - Slurm accounting storage is disabled
  - Too wide of a date range in query
  - Job has finished, use -x or -H
  - PBS is not configured to maintain job history
  - "qstat: Unknown Job Id"
keywords: [sacct, sacct -S, --starttime, qstat -x, qstat -H, WorkDir, SubmitLine]
