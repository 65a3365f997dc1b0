area: software
related: [containers, build-container, link-shared-folder]
errors:
  - Error changing the container working directory
  - "failed to set working directory: chdir"
  - "doesn't exist in container"
  - "container creation failed: mount hook function failure"
keywords: [--bind, -B, --pwd, --cwd, APPTAINER_BIND, SINGULARITY_BIND, WORKDIR, --writable-tmpfs, --no-home, bind mount]
