area: pbs
related: [pbs-site-scp-test, pbs-site-recover-output, pbs-tracejob]
keywords: [Staged 0/2, end error output, sys_copy, scp -t]
errors:
  - tracejob ... Permission denied (publickey
  - tracejob ... Host key verification failed
