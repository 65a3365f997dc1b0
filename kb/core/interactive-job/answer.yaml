area: jobs
related: [sbatch-vs-srun, ssh-disconnects, request-gpu, ssh-compute-node]
errors:
  - "qsub: waiting for job"
  - Not using a pseudo-terminal, disregarding --pty option
keywords: [srun --pty, --pty bash, salloc, qsub -I, sinteractive, exit]
probes: [partitions]
