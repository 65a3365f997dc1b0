area: pbs
related: [pbs-post-job-error, job-history, job-failed]
errors:
  - "tracejob: Couldn't find Job Id"
  - Obit received momhop
keywords: [tracejob, PBS, mom_logs, server_logs, sched_logs, pbs_mom, Obit, substate, PBS_HOME]
