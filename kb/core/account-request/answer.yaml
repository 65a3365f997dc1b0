area: access
related: [connect-ssh, ssh-keys, password-change, contact-support]
