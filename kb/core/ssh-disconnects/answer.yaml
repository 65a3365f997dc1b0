area: access
related: [submit-job, interactive-job, login-node-rules]
errors:
  - "client_loop: send disconnect"
  - "packet_write_wait: Connection to"
  - "Write failed: Broken pipe"
  - Software caused connection abort
  - Remote side unexpectedly closed network connection
  - "timed out waiting for input: auto-logout"
  - There is no screen to be resumed
keywords: [tmux, screen, nohup, mosh, ServerAliveInterval, SIGHUP]
