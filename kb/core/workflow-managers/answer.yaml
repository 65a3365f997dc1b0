area: apps
related: [job-arrays, ssh-disconnects, job-limits, login-node-rules]
errors:
  - Failed to submit process to grid scheduler
  - Directory cannot be locked
  - Process requirement exceeds available
  - This might be due to filesystem latency
  - Unable to acquire lock on session with ID
keywords: [Snakemake, Nextflow, nf-core, Dask, dask-jobqueue, SLURMCluster, PBSCluster, Cromwell, Parsl, Snakefile, nextflow.config, --executor]
