area: gpu
related: [gpu-not-visible, monitor-running-job, local-workspace, multi-gpu]
errors: []
keywords: [nvidia-smi, GPU-Util, nvtop, gpustat, nvitop, DataLoader, num_workers, pin_memory]
probes: [partitions, gpu]
findings: [gpu]
