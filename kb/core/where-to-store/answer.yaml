area: storage
related: [scratch, local-workspace, backups, disk-quota]
errors: []
keywords: [$HOME, $WORK, $PROJECT, /home, /project, /work]
