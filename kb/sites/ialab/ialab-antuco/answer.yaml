area: gpu
related: [amd-gpu, containers, ialab-nvidia-nodes]
keywords: [Antuco]
