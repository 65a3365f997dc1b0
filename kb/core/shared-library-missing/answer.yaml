area: software
related: [modules, install-software, containers, cuda-version]
probes: [jobs, accounting]
errors:
  - error while loading shared libraries
  - cannot open shared object file
  - "version `GLIBC_2."
  - "version `GLIBCXX_3."
  - "version `CXXABI_1."
  - symbol lookup error
keywords: [ldd, LD_LIBRARY_PATH, GLIBC, GLIBCXX, CXXABI, libstdc++.so.6, libc.so.6, .so, rpath, undefined symbol]
