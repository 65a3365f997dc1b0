area: apps
related: [request-memory, out-of-memory, job-efficiency, process-limits]
errors:
  - Java heap space
  - GC overhead limit exceeded
  - Could not reserve enough space for
  - insufficient memory for the Java Runtime Environment
  - Invalid maximum heap size
  - Initial heap size set to a larger value than the maximum heap size
keywords: [Java, JVM, -Xmx, -Xms, java.lang.OutOfMemoryError, JAVA_TOOL_OPTIONS, _JAVA_OPTIONS, --java-options, GATK, Picard, jar, hs_err_pid]
