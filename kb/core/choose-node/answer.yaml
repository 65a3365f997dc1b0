area: resources
related: [cluster-hardware, node-states, request-gpu, partitions]
errors:
  - Invalid feature specification
  - Invalid node name specified
keywords: [--nodelist, --exclude, --constraint, AVAIL_FEATURES, host=, vnode=, sbatch -w, sbatch -x]
