area: jobs
related: [submit-job, interactive-job, mpi-jobs, job-arrays]
errors:
  - step creation temporarily disabled
  - step creation still disabled
  - Unable to create step for job
keywords: [sbatch, srun, salloc, --overlap, --exact, --exclusive, job step]
