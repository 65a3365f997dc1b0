area: pbs
related: [which-scheduler, submit-job, job-environment, request-cpus]
errors: []
keywords: [PBS, Slurm, Torque, qsub to sbatch, qstat to squeue, ppn, mpiprocs, PBS_NODEFILE, PBS_ARRAYID]
