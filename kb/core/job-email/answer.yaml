area: jobs
related: [submit-job, job-status, directives-ignored]
errors:
  - Invalid --mail-type specification
keywords: [--mail-type, --mail-user, ARRAY_TASKS, TIME_LIMIT_80, MailType, MailUser, -m abe, Mail_Points]
