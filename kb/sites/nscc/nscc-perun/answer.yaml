area: resources
related: [nscc-devana, cluster-hardware, request-gpu]
keywords: [Perun, gpu_short, gpu_medium, gpu_long, cn, gn, cn001, cn045, cn046, cn060, gn001, gn078, HBM, LPDDR]
