area: apps
related: [run-r-script, request-cpus, out-of-memory, job-arrays]
errors:
  - no parallel backend registered
  - Error in unserialize(node$con)
  - Error in unserialize(socklist[[n]])
  - could not find function "%dopar%"
  - did not deliver results, all values of
  - Error in checkForRemoteErrors
keywords: [R, foreach, doParallel, "%dopar%", makeCluster, registerDoParallel, detectCores, mclapply, parLapply, mc.cores, future, stopCluster]
