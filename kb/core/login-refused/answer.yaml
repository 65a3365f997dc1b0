area: access
probes: [environment]
findings: [keys]
related: [connect-ssh, ssh-keys, password-change, contact-support]
errors:
  - Permission denied (publickey
  - Permission denied, please try again
  - "ssh: connect to host"
  - _exchange_identification
  - Too many authentication failures
  - Your account has expired
  - This account is currently not available
  - No supported authentication methods available
  - no matching key exchange method found
  - no matching host key type found
keywords: [ssh -v, publickey, keyboard-interactive, IdentitiesOnly, fail2ban, VPN, 2FA, OTP]
