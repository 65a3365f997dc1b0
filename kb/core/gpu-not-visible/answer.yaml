area: gpu
related: [request-gpu, cuda-version, amd-gpu, containers]
errors:
  - No devices found
  - No supported GPUs were found
  - couldn't find libnvidia-ml.so library
  - No devices were found
  - no CUDA-capable device is detected
  - No CUDA GPUs are available
  - Found no NVIDIA driver on your system
  - Torch not compiled with CUDA enabled
  - CUDA_ERROR_NO_DEVICE
  - couldn't communicate with the NVIDIA driver
  - "nvidia-smi: command not found"
  - Cannot dlopen some GPU libraries
keywords: [torch.cuda.is_available, CUDA_VISIBLE_DEVICES, nvidia-smi, list_physical_devices, cuInit, --nv, libcuda.so.1]
probes: [partitions, gpu]
findings: [gpu]
