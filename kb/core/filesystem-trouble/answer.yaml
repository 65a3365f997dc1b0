area: storage
related: [local-workspace, disk-quota, job-slow, contact-support]
probes: [quota]
findings: [quota]
errors:
  - Stale file handle
  - Stale NFS file handle
  - Transport endpoint is not connected
  - Cannot send after transport endpoint shutdown
  - No locks available
  - unable to lock file, errno
  - database is locked
  - Remote I/O error
keywords: [NFS, Lustre, GPFS, BeeGFS, ESTALE, flock, HDF5_USE_FILE_LOCKING, SQLite, .nfs, I/O, Input/output error]
