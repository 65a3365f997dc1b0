area: pbs
related: [pbs-site-copy-log, pbs-site-recover-output, pbs-site-test-job]
keywords: [scp -v, BatchMode, IdentityAgent]
