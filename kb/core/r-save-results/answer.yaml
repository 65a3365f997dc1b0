area: apps
related: [run-r-script, job-output, transfer-files]
errors:
  - unable to start device PNG
  - unable to open connection to X11 display
  - cannot open compressed file
  - external pointer is not valid
keywords: [R, saveRDS, readRDS, ggsave, ggplot2, dev.off, write.csv, Rplots.pdf, dir.create, RData, "terra::saveRDS", png()]
