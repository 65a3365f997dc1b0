area: access
related: [login-refused, ssh-keys, contact-support]
errors:
  - You are required to change your password immediately
  - Your password has expired
  - Password change required but no TTY available
  - Authentication token manipulation error
  - "BAD PASSWORD: The password"
  - "BAD PASSWORD: it is"
  - You must wait longer to change your password
keywords: [passwd, kpasswd, yppasswd]
