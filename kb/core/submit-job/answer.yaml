area: jobs
related: [job-status, job-output, time-limit, request-cpus]
errors:
  - "sbatch: error: Unable to open file"
  - "qsub: script file:: No such file or directory"
keywords: [sbatch, qsub, "#SBATCH", "#PBS", job.sh, --job-name, --wrap]
