area: gpu
related: [request-gpu, choose-node, cluster-hardware, ialab-antuco]
keywords: [Ahsoka, Hydra, Llaima, Scylla, Yodaxico]
