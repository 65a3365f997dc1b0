# An example made from the public Jupyter guide of NSCC (Slovakia). The centre has not reviewed it.
# The guide mixes two systems without naming them; the names are those of NSCC's public systems.
# It gives no addresses, host names, time limits or CPU partitions, so those are left out.
format: 1
name: NSCC
language: sk
scheduler: slurm
clusters:
  - name: devana
    partitions:
      - {name: gpu, gpus: 4}
    nodes:
      - {cpus: 64, memory: 256 GB}
      - {cpus: 64, memory: 256 GB, gpus: 4, gpu_vendor: nvidia}
  - name: perun
    partitions:
      - {name: gpu_short, max_cpus: 288, gpus: 4}
      - {name: gpu_medium, max_cpus: 288, gpus: 4}
      - {name: gpu_long, max_cpus: 288, gpus: 4}
    nodes:
      - {names: ["cn[001-045]"], cpus: 320, memory: 1152 GB}
      - {names: ["cn[046-060]"], cpus: 320, memory: 2304 GB}
      - {names: ["gn[001-078]"], cpus: 288, memory: 480 GB, gpus: 4, gpu_vendor: nvidia}
