area: pbs
related: [pbs-post-job-error, pbs-site-copy-log, job-output]
