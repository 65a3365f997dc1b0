area: access
related: [connect-ssh, submit-job, login-node-rules, where-to-store]
keywords: [HPC, Slurm, PBS]
