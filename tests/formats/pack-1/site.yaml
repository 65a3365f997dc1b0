format: 1
name: Alpha
language: en
base_url: https://help.example.org
support: {email: help@example.org}
login: {host: login.example.org, port: 2222}
limits: {max_time: 36 h}
filesystems:
  - {role: scratch, path: /scratch/$USER, backup: false, purge_after: 30 days}
findings:
  - {code: held-admin, severity: warning, fix: "request-release {job}"}
clusters:
  - name: one
    partitions:
      - {name: gpu, default: true, max_time: 2 days, gpus: 4, gpu_type: a100}
    nodes:
      - {names: "g[01-04]", cpus: 64, memory: 512 GB, gpus: 4, gpu_vendor: nvidia}
