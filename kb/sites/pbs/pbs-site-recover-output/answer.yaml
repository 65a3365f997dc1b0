area: pbs
related: [pbs-site-scp-test, pbs-post-job-error, job-output]
