area: storage
related: [disk-quota, where-to-store, archive-storage, offline-models]
probes: [quota]
findings: [quota]
errors: []
keywords: [du, ncdu, conda clean, pip cache purge, cache clean, .cache, .conda, APPTAINER_CACHEDIR, PIP_CACHE_DIR]
