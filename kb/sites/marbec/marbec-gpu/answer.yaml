area: access
related: [open-ondemand, marbec-data, run-r-script, end-session]
keywords: [Marbec-GPU]
