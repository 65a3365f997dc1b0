area: software
probes: [http]
related: [offline-models, build-container, transfer-files, conda-environments]
errors:
  - HTTP 000 CONNECTION FAILED
  - "Could not resolve host: github.com"
  - "wget: unable to resolve host address"
  - Failed to connect to github.com port 443
  - "Failed to establish a new connection: [Errno 101]"
  - "Failed to establish a new connection: [Errno -3]"
  - "Failed to establish a new connection: [Errno -2]"
keywords: [internet, proxy, https_proxy, pip download, --no-index, wget, curl, git clone, PyPI, CondaHTTPError, Network is unreachable]
