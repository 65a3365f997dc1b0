area: storage
related: [scratch, local-workspace, backups, disk-quota]
probes: [quota]
findings: [quota]
errors: []
keywords: [$HOME, $WORK, $PROJECT, /home, /project, /work]
