area: gpu
related: [request-gpu, job-pending, node-states, cluster-hardware]
errors: []
keywords: [GresUsed, GRES_USED, sinfo, pbsnodes -aSj, GPU]
probes: [partitions]
findings: [gpu]
