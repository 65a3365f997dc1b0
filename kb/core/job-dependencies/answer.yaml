area: jobs
related: [job-failed, job-arrays, checkpointing, workflow-managers]
errors:
  - DependencyNeverSatisfied
  - Job dependency problem
  - Job deleted as result of dependency
keywords: [--dependency, afterok, afterany, afternotok, aftercorr, singleton, --parsable, -W depend, --kill-on-invalid-dep]
probes: [jobs]
