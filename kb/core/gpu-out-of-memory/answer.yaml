area: gpu
related: [request-gpu, gpu-usage, multi-gpu, out-of-memory]
errors:
  - CUDA out of memory
  - "CUDA error: out of memory"
  - CUDA_ERROR_OUT_OF_MEMORY
  - torch.cuda.OutOfMemoryError
  - OOM when allocating tensor
  - CUBLAS_STATUS_ALLOC_FAILED
  - HIP out of memory
  - cudaErrorMemoryAllocation
keywords: [VRAM, CUDA OOM, PYTORCH_CUDA_ALLOC_CONF, batch_size, cudaMalloc, ResourceExhaustedError, empty_cache, bf16]
probes: [gpu, jobs, accounting]
