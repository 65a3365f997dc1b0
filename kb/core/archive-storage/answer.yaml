area: storage
related: [where-to-store, backups, transfer-files, free-disk-space]
errors: []
keywords: [archive, /archive, $ARCHIVE, tar, sha256sum, HSM, HPSS, nearline, Zenodo]
