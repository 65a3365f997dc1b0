area: gpu
related: [gpu-not-visible, containers, request-gpu, choose-node]
errors:
  - amdgpu not found in modules
  - No HIP GPUs are available
  - hipErrorNoBinaryForGpu
  - "HIP error: invalid device function"
  - Unable to open /dev/kfd read-write
  - hipErrorNoDevice
keywords: [AMD, ROCm, HIP, rocm-smi, amd-smi, rocminfo, hipcc, hipify, --rocm, ROCR_VISIBLE_DEVICES, MI210, MI250, MI300, gfx90a]
probes: [partitions, gpu]
findings: [gpu]
