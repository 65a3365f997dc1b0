area: apps
related: [run-r-script, r-parallel, r-packages, r-save-results]
