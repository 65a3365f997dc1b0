area: resources
related: [partitions, node-states, gpu-availability, choose-node]
errors: []
keywords: [lscpu, scontrol show node, RealMemory, pbsnodes -a, Xeon, EPYC, InfiniBand, hardware]
probes: [partitions]
