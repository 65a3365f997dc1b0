area: apps
related: [job-output, transfer-files, end-session, job-failed]
