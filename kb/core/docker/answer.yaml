area: software
related: [containers, build-container, container-paths]
errors:
  - "docker: command not found"
  - Cannot connect to the Docker daemon
  - permission denied while trying to connect to the Docker daemon
  - permission denied while trying to connect to the docker API
keywords: [Docker, docker run, docker pull, docker compose, Docker Hub, "docker://", docker.sock, Podman]
