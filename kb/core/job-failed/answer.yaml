area: jobs
related: [job-output, out-of-memory, time-limit, job-history]
probes: [jobs, accounting]
findings: [failed]
errors:
  - NonZeroExitCode
  - JobLaunchFailure
  - DUE to SIGNAL Terminated
keywords: [FAILED, CANCELLED, ExitCode, Exit_status, DerivedExitCode, SIGTERM, SIGKILL, set -e, "1:0", "0:53", "271"]
