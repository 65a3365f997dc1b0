area: access
related: [connect-ssh, login-node-rules, submit-job, local-workspace]
keywords: [Kraken]
