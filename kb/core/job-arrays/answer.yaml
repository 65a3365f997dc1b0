area: jobs
related: [job-limits, job-dependencies, job-environment, workflow-managers]
errors:
  - Invalid job array specification
  - JobArrayTaskLimit
  - Array job exceeds server or queue size limit
keywords: [--array, SLURM_ARRAY_TASK_ID, MaxArraySize, ArrayTaskThrottle, PBS_ARRAY_INDEX, qsub -J, max_array_size]
probes: [jobs]
