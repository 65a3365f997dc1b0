area: jobs
related: [project-account, job-efficiency, job-limits, contact-support]
errors:
  - AssocGrpCPUMinutesLimit
  - AssocGrpBillingMinutes
  - AssocGrpGRESMinutes
  - QOSGrpCPUMinutesLimit
  - QOSGrpBillingMinutes
keywords: [sreport, AccountUtilizationByUser, GrpTRESMins, GrpTRESRaw, TRESBillingWeights, CPUTime, sbalance]
probes: [jobs]
