area: jobs
related: [cancel-job, contact-support, filesystem-trouble, pbs-post-job-error]
probes: [jobs]
errors:
  - DUE TO JOB NOT ENDING WITH SIGNALS
  - Kill task failed
keywords: [CG, COMPLETING, Exiting, epilog, UnkillableStepTimeout, qdel -W force]
