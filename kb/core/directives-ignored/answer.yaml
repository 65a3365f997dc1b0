area: jobs
probes: [environment]
related: [script-format, submit-job, job-environment, modify-job]
errors:
  - "sbatch: unrecognized option"
  - Invalid directive found in batch script
  - "qsub: directive error"
  - "sbatch: error: Invalid numeric value"
keywords: ["#SBATCH", "#PBS", SBATCH_PARTITION, SBATCH_TIMELIMIT, Resource_List]
