area: jobs
related: [pbs-to-slurm, submit-job, connect-ssh, scheduler-unreachable]
errors:
  - "sbatch: command not found"
  - "squeue: command not found"
  - "srun: command not found"
  - "qsub: command not found"
  - "qstat: command not found"
  - "bsub: command not found"
  - Command 'sbatch' not found
  - Could not establish a configuration source
keywords: [SGE, Grid Engine, LSF, Torque, bsub, bjobs, lsid, qconf, SGE_ROOT, slurm-client, resolve_ctls_from_dns_srv]
