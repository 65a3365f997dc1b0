area: jobs
related: [job-pending, job-dependencies, modify-job, contact-support]
errors:
  - launch failed requeued held
  - user env retrieval failed requeued held
  - job requeued in held state
  - launch failure limit exceeded requeued held
  - job held, too many failed attempts to run
  - JobHeldAdmin
  - JobHoldMaxRequeue
keywords: [scontrol hold, scontrol release, --hold, requeuehold, JobHeldUser, JobHeldAdmin, qhold, qrls, Hold_Types]
probes: [jobs]
