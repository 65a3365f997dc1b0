area: resources
related: [checkpointing, partitions, modify-job, job-efficiency]
errors:
  - DUE TO TIME LIMIT
  - Requested time limit is invalid
  - Invalid --time specification
  - PartitionTimeLimit
  - "job killed: walltime"
  - QOSMaxWallDurationPerJobLimit
  - AssocMaxWallDurationPerJobLimit
  - Job exceeded resource walltime
  - Illegal attribute or resource value Resource_List.walltime
keywords: [--time, walltime, TIMEOUT, TIMELIMIT, MaxTime, DefaultTime, MaxWall, HH:MM:SS]
probes: [jobs, partitions, accounting]
