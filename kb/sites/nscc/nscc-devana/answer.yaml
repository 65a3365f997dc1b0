area: resources
related: [nscc-perun, cluster-hardware, request-gpu]
keywords: [Devana]
