# An example, made from the public user guide of LABIC (UTFPR, Brazil). The centre has not
# reviewed it.
format: 1
name: LABIC
language: pt
scheduler: slurm
support:
  email: labic@utfpr.edu.br
  url: https://suporte.labic.ct.utfpr.edu.br
login:
  host: labic.utfpr.edu.br
  port: 8888
internet: none
containers:
  runtime: apptainer
  docker: no
partitions:
  - name: debug
    default: true
    max_cpus: 2
    max_memory: 3 GB
    gpus: 0
  - name: l40s
    max_time: 2 days
    default_time: 4 h
    gpus: 4
    gpu_type: l40s
filesystems:
  - role: home
    path: /home/$USER
    quota: 100 GB
nodes:
  - names: [gpu06]
    gpus: 4
    gpu_vendor: nvidia
    gpu_type: l40s
  - names: [gpu11-r770]
    gpus: 2
    gpu_vendor: nvidia
    gpu_type: l40s
