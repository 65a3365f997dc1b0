area: jobs
related: [usage-accounting, job-limits, partitions, account-request]
errors:
  - Invalid account or account/partition combination
  - Invalid qos specification
  - QOS not permitted to use this partition
  - account not permitted to use this partition
  - "qsub: Unauthorized Request"
  - Access to queue is denied
keywords: [--account, --qos, sacctmgr, DefaultAccount, AllowAccounts, AllowQos, InvalidAccount, InvalidQOS, SBATCH_ACCOUNT, qsub -P, qsub -A]
probes: [jobs, environment]
