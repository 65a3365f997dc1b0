area: pbs
probes: [jobs, accounting, environment]
findings: [keys, startup]
related: [pbs-tracejob, ssh-keys, job-output, job-stuck-completing]
error_priority: high
errors:
  - Post job file processing error
  - Unable to copy file /var/spool
  - Output retained on that host in
  - Job files not copied
  - Stageout_status = 0
  - /var/spool/pbs/undelivered
keywords: [PBS, undelivered, Stageout_status, PBS_SCP, pbs_rcp, usecp, .OU, .ER, Output_Path, stageout, -k oe]
