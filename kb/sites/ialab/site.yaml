# An example, made from the public FAQ of IALab (CENIA, Chile). The centre has not reviewed it.
format: 1
name: IALab
language: es
scheduler: slurm
support:
  email: soporte@cenia.cl
login:
  host: kraken                  # the FAQ gives only the short name
containers:
  docker: on-request
limits:                         # no max_cpus: the FAQ's figure holds only without --mem
  max_time: 24 h
  max_memory: 128 GB
  default_memory_per_cpu: 4 GB
filesystems:
  - role: home
    path: /home/$USER
    backup: false
  - role: scratch
    path: ~/scratch
    backup: false
  - role: archive
    path: ~/archive
    backup: false
  - role: local
    path: /workspace1
    backup: false
nodes:
  - names: [ahsoka, hydra, llaima, scylla, yodaxico]
    gpu_vendor: nvidia
  - names: [antuco]
    gpu_vendor: amd
