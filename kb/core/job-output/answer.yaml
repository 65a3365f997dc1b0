area: jobs
related: [job-failed, pbs-post-job-error, disk-quota, job-environment]
probes: [jobs, accounting]
errors:
  - Could not open stdout file
  - Could not open stderr file
  - "RaisedSignal:53"
keywords: [stdout, stderr, --output, --error, slurm.out, .out, .err, "%j", "%x", StdOut, tail -f, PYTHONUNBUFFERED, python -u, stdbuf, -j oe, Output_Path]
