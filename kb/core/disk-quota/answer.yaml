area: storage
related: [free-disk-space, where-to-store, contact-support, local-workspace]
probes: [quota]
findings: [quota]
errors:
  - Disk quota exceeded
  - No space left on device
  - "OSError: [Errno 122]"
  - Se ha excedido la cuota de disco
  - Débordement du quota d'espace disque
  - Cota da disco excedida
  - Disková kvóta prekročená
  - ディスク使用量制限を超過しました
keywords: [quota, lfs quota, mmlsquota, beegfs-ctl, df, inode, EDQUOT, ENOSPC, Errno 28]
