area: software
related: [containers, docker, transfer-files, no-internet]
errors:
  - You must be the root user, however you can
  - could not use fakeroot
  - no mapping entry found in /etc/subuid
  - While performing build
  - While making image from oci registry
  - "the image's architecture"
  - "toomanyrequests: You have reached your"
keywords: [apptainer build, apptainer pull, singularity build, singularity pull, --fakeroot, .def, Dockerfile, docker save, docker-archive, APPTAINER_CACHEDIR, APPTAINER_TMPDIR]
