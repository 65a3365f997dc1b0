area: access
probes: [environment]
related: [connect-ssh, login-refused, password-change]
errors:
  - UNPROTECTED PRIVATE KEY FILE
  - private key files are NOT accessible by others
  - This private key will be ignored
  - Bad owner or permissions on
  - Enter passphrase for key
  - Could not open a connection to your authentication agent
  - "Authentication refused: bad ownership or modes"
  - Server refused our key
  - Load key ... invalid format
  - Load key ... error in libcrypto
keywords: [ssh-keygen, ssh-copy-id, ssh-add, ssh-agent, authorized_keys, id_ed25519, id_rsa, IdentityFile, PuTTYgen, ppk]
