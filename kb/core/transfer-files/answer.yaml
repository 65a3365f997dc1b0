area: storage
probes: [environment]
related: [where-to-store, connect-ssh, disk-quota, share-files]
errors:
  - "scp: dest open"
  - "rsync: connection unexpectedly closed"
  - is your shell clean?
  - Received message too long
  - some files/attrs were not transferred
keywords: [scp, rsync, sftp, FileZilla, WinSCP, Cyberduck, sshfs, Globus, rclone]
