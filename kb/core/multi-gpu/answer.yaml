area: gpu
related: [request-gpu, gpu-usage, gpu-out-of-memory, mpi-jobs]
errors:
  - Watchdog caught collective operation timeout
  - Duplicate GPU detected
  - ncclSystemError
  - ncclInternalError
  - ncclUnhandledCudaError
  - Default process group has not been initialized
  - RendezvousConnectionError
  - RendezvousTimeoutError
keywords: [NCCL, torchrun, DDP, DistributedDataParallel, FSDP, DeepSpeed, accelerate launch, Horovod, MASTER_ADDR, LOCAL_RANK, NCCL_SOCKET_IFNAME, init_process_group]
probes: [partitions, gpu]
findings: [gpu]
