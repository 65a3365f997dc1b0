area: gpu
related: [gpu-not-visible, gpu-availability, multi-gpu, interactive-job]
errors:
  - Invalid Trackable RESource (TRES) specification
  - Invalid generic resource (gres) specification
  - "Unknown resource: ngpus"
  - "Unknown resource: gpus"
keywords: [--gres, GRES, --gpus, --gpus-per-node, ngpus, GPU, A100, H100, V100, L40S]
probes: [partitions, gpu]
findings: [gpu]
