area: access
probes: [environment]
findings: [keys]
related: [interactive-job, monitor-running-job, gpu-usage, local-workspace]
errors:
  - Access denied by pam_slurm_adopt
  - no active jobs on this node
keywords: [pam_slurm_adopt, pam_slurm, --overlap, --jobid, exec_host]
