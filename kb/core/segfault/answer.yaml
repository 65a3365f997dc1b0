area: software
related: [process-limits, out-of-memory, shared-library-missing, interactive-job]
probes: [jobs, accounting]
errors:
  - Segmentation fault
  - Segmentation fault (core dumped)
  - "Segmentation fault - invalid memory reference"
  - SIGSEGV, segmentation fault occurred
  - caught segfault
  - "Segmentation fault: address not mapped"
  - "exited on signal 11 (Segmentation fault)"
  - "Fatal Python error: Segmentation fault"
  - double free or corruption
keywords: [SIGSEGV, segfault, signal 11, "139", gdb, valgrind, AddressSanitizer, -fsanitize=address, faulthandler, core dumped, forrtl]
