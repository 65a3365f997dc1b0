area: access
related: [ssh-keys, login-refused, transfer-files]
errors:
  - Could not resolve hostname
  - The authenticity of host
  - "'ssh' is not recognized"
keywords: [ssh, PuTTY, MobaXterm, PowerShell, ~/.ssh/config, HostName, ProxyJump]
