area: pbs
related: [pbs-site-test-job, pbs-tracejob, pbs-cannot-connect]
keywords: [pbs-head, front-end, node01, node02, workq, pbs_sched, pbs_comm]
