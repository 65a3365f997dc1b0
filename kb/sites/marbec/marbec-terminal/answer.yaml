area: access
related: [run-r-script, open-ondemand, marbec-data]
keywords: [cd, ls, mkdir]
