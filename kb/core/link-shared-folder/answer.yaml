area: storage
related: [where-to-store, share-files, container-paths]
errors:
  - failed to create symbolic link
  - Too many levels of symbolic links
keywords: [ln -s, ln -sfn, symlink, readlink, unlink]
