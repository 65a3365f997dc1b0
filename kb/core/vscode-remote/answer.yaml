area: access
probes: [quota, environment]
findings: [quota, keys, startup]
related: [connect-ssh, login-node-rules, free-disk-space, ssh-compute-node]
errors:
  - The VS Code Server failed to start
  - VS Code Server's prerequisites
  - Failed to parse remote port from server output
  - 'Could not establish connection to "'
  - The process tried to write to a nonexistent pipe
  - Failed to download VS Code Server
keywords: [VS Code, vscode, Visual Studio Code, Remote-SSH, .vscode-server, Cursor, Pylance]
