area: jobs
related: [job-status, job-stuck-completing, modify-job, job-held]
errors:
  - Kill job error on job id
  - "scancel: error: Invalid job id"
  - "scancel: error: No job identification provided"
keywords: [scancel, qdel, qselect, scancel -u]
