area: storage
related: [archive-storage, where-to-store, transfer-files, scratch]
errors: []
keywords: [backup, snapshot, .snapshot, .snapshots, .zfs, rm -rf, undelete]
