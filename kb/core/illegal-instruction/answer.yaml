area: software
related: [choose-node, install-software, segfault]
probes: [jobs, accounting]
errors:
  - Illegal instruction
  - Illegal instruction (core dumped)
  - "Illegal instruction: illegal operand"
  - Program received signal SIGILL
  - caught illegal operation
  - Please verify that both the operating system and the processor support
  - CPU does not support x86-64
  - "cannot execute binary file: Exec format error"
keywords: [SIGILL, Illegal instruction, signal 4, "132", -march=native, -xHost, AVX, AVX2, AVX-512, x86-64-v3, aarch64]
