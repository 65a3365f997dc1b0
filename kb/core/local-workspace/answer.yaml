area: storage
related: [scratch, where-to-store, filesystem-trouble, gpu-usage]
errors: []
keywords: [TMPDIR, /tmp, SLURM_TMPDIR, workspace, mktemp, NVMe, SSD, /dev/shm, sbcast]
