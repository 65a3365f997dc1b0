area: storage
related: [where-to-store, local-workspace, archive-storage, backups]
errors: []
keywords: [scratch, $SCRATCH, /scratch, atime, ws_allocate, ws_extend]
