area: pbs
related: [pbs-post-job-error, pbs-site-scp-test, pbs-site-recover-output]
keywords: [PBS_SCP, PBS_RCP, rcp, usecp, mom_priv/config]
