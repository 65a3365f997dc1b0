area: resources
related: [time-limit, job-dependencies, job-preempted]
errors: []
keywords: [checkpoint, --signal, SIGUSR1, SIGTERM, trap, singleton, DMTCP, -maxh, -cpi, resume_from_checkpoint, torch.save]
