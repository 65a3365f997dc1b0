area: software
related: [build-container, container-paths, docker, request-gpu]
errors:
  - "apptainer: command not found"
  - "singularity: command not found"
  - Could not find any nv files on this host
  - "While checking container encryption: could not open image"
  - Failed to create user namespace
keywords: [Apptainer, Singularity, apptainer exec, apptainer run, apptainer shell, singularity exec, --nv, --rocm, .sif, --cleanenv]
probes: [partitions]
