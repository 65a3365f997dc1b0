area: apps
related: [r-packages, r-save-results, r-parallel, job-output]
errors:
  - "Rscript: command not found"
  - cannot change working directory
  - "Fatal error: cannot open file"
  - pandoc version ... is required and was not found
keywords: [R, Rscript, R CMD BATCH, .R, commandArgs, setwd, module load R]
