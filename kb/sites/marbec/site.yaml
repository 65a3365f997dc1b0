# An example made from the public R guide of Marbec-GPU (IRD, France). The centre has not reviewed it.
# The guide gives no ssh host, partitions, limits or support address, so those are left out.
format: 1
name: Marbec-GPU
language: fr
scheduler: slurm
portal: https://marbec-gpu.ird.fr
filesystems:
  - role: home
    path: /home/$USER
  - role: project
    path: /marbec-data
