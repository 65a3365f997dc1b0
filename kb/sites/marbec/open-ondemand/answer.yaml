mode: replace
related: [rstudio-server, marbec-terminal, end-session]
keywords: [marbec-gpu.ird.fr]
