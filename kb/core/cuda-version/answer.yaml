area: gpu
related: [gpu-not-visible, modules, containers, shared-library-missing]
errors:
  - no kernel image is available for execution
  - CUDA driver version is insufficient for CUDA runtime version
  - The NVIDIA driver on your system is too old
  - Driver/library version mismatch
  - mismatches the version that was used to compile
  - "nvcc: command not found"
  - CUDA_HOME environment variable is not set
  - PTX was compiled with an unsupported toolchain
  - cuDNN version incompatibility
  - Loaded runtime CuDNN library
  - unsupported GNU version
keywords: [nvcc, CUDA toolkit, cuDNN, CUDA_HOME, torch.version.cuda, TORCH_CUDA_ARCH_LIST, compute capability, sm_90, cu118, cu121]
probes: [gpu]
findings: [gpu]
