area: jobs
related: [job-pending, usage-accounting, job-arrays, contact-support]
errors:
  - Job violates accounting/QOS policy
  - QOSMaxSubmitJobPerUserLimit
  - AssocMaxSubmitJobLimit
  - QOSMaxJobsPerUserLimit
  - QOSMaxGRESPerUser
  - Job violates queue and/or server resource limits
  - would exceed queue generic's per-user limit
  - per-user limit reached on resource
  - QOSMaxCpuPerJobLimit
  - would exceed complex's per-user limit
  - User has reached queue
  - User has reached server running job limit
keywords: [QOS, sacctmgr show qos, MaxJobs, MaxSubmit, MaxTRESPU, GrpTRES, AssocGrpCpuLimit, AssocGrpGRES, AssocMaxJobsLimit, QOSMaxCpuPerUserLimit, QOSMaxCpuPerJobLimit, QOSMinGRES, max_run, max_queued]
probes: [jobs]
