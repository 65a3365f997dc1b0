area: pbs
related: [pbs-cannot-connect, project-account, job-dependencies, contact-support]
errors:
  - Bad UID for job execution
  - ruserok failed validating
keywords: [Bad UID, flatuid, hosts.equiv, .rhosts, ruserok, acl_roots, User_List]
