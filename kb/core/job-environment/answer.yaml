area: jobs
related: [directives-ignored, command-not-found, job-arrays, secrets-and-privacy]
errors: []
keywords: [--export, --chdir, SLURM_JOB_ID, SLURM_SUBMIT_DIR, SLURM_JOB_NODELIST, PBS_O_WORKDIR, PBS_JOBID, qsub -v, qsub -V, BASH_SOURCE]
