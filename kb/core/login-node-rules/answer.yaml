area: access
related: [submit-job, interactive-job, what-is-a-cluster]
errors:
  - CPU time limit exceeded
keywords: [login node, head node, bastion, frontend, Arbiter]
