area: jobs
related: [node-states, which-scheduler, contact-support, pbs-cannot-connect]
errors:
  - Unable to contact slurm controller
  - Socket timed out on send/recv operation
  - Zero Bytes were transmitted or received
  - Slurm temporarily unable to accept job
  - failed to open persistent connection
  - Problem talking to the database
  - Munge encode failed
  - Slurm backup controller in standby mode
keywords: [slurmctld, slurmdbd, munge, scontrol ping, slurm_load_jobs, slurm_load_partitions]
probes: [jobs]
