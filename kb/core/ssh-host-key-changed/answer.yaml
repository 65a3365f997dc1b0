area: access
related: [connect-ssh, login-refused, contact-support]
errors:
  - REMOTE HOST IDENTIFICATION HAS CHANGED
  - SOMEONE IS DOING SOMETHING NASTY
  - has changed and you have requested strict checking
  - Host key verification failed
  - POSSIBLE DNS SPOOFING DETECTED
  - differs from the key for the IP address
  - Add correct host key in
  - POTENTIAL SECURITY BREACH
keywords: [known_hosts, ssh-keygen -R, StrictHostKeyChecking, Offending key, man-in-the-middle]
