area: resources
related: [request-memory, job-efficiency, gpu-out-of-memory, login-node-rules]
probes: [jobs, accounting]
errors:
  - oom-kill event
  - oom_kill event
  - Exceeded job memory limit
  - "PBS: job killed: mem"
  - Cgroup mem limit exceeded
  - cannot allocate vector of size
  - instance of 'std::bad_alloc'
  - _ArrayMemoryError
  - Cgroup memory limit exceeded
  - Cgroup memsw limit exceeded
  - "PBS: job killed: vmem"
  - Job exceeded resource mem
  - Job exceeded resource vmem
keywords: [OOM, OUT_OF_MEMORY, oom-kill, Killed, MemoryError, bad_alloc, SIGKILL, "137", "0:125", cgroup]
