area: jobs
related: [job-pending, job-history, job-output, cancel-job]
errors: []
keywords: [squeue, squeue --me, qstat, qstat -u, scontrol show job, SQUEUE_FORMAT, RUNNING, ST]
probes: [jobs]
findings: [waiting, running]
