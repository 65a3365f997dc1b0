area: jobs
related: [job-efficiency, gpu-usage, ssh-compute-node, job-output]
errors:
  - "sstat: error: no steps running for job"
keywords: [sstat, top, htop, ps, AveCPU, RES, "%CPU", cpupercent, --overlap]
