"""What a reader brings to the examples in kb/, and what the lab cannot do for them."""

# <jobid> is not here: it is a waiting, running or ended job, as the command needs.
BLANKS = {
    "{{user}}": "alice",
    "{{partition}}": "debug",
    "{{gpu_partition}}": "gpu",
    "{{gres}}": "gpu:l40s",
    "{{gpu_type}}": "l40s",
    "{{container}}": "apptainer",
    "<partition>": "cpu",
    "<account>": "physics",
    "<qos>": "normal",
    "<node>": "gpu02",
    "<feature>": "nvidia",
    "<name>": "demo",
    "<researcher>": "demo",
}

# Patterns for the names in a pack, and their counterparts in the lab.
NAMES = {
    "core": {r"(?<=afterok:)101\b": "<jobid>"},
    "ialab": {r"\b(ahsoka|hydra|llaima|scylla|yodaxico)\b": "gpu01", r"\bantuco\b": "gpu02",
              r"/workspace1\b": "~/workspace"},
    "labic": {r"(?<=--partition=)l40s\b": "gpu"},
}

# Programs that only have to succeed.
STAND_INS = ("apptainer", "java", "module", "nvidia-smi", "python", "python3", "Rscript", "top",
             "torchrun")

# Examples that belong inside a job, by how they start, with that job's options.
INSIDE_A_JOB = {
    "srun --cpus-per-task=8 torchrun": "-p cpu --nodes=2 --ntasks-per-node=1 --cpus-per-task=8",
    "scontrol show hostnames": "-p cpu --nodes=2",
}

# Options in prose are sbatch's, unless their answer and a pattern give another command here.
OPTIONS_OF = (
    ("interactive-job", "--pty.*", "srun {}"),
    ("job-history", "-.*", "sacct {}"),
    ("job-status", "--me", "squeue {}"),
    ("monitor-running-job", "-a", "sstat -j <jobid> {}"),
    ("mpi-jobs", "--mpi=.*", "srun {} ./my_program"),
    ("ssh-compute-node", "--overlap", "srun {}"),
    ("ssh-compute-node", "-w .*", "srun --jobid=<jobid> --overlap {} ./my_program"),
    ("x11-gui", "--x11", "srun {} ./my_program"),
)

# Inline code that looks like Slurm's and is not, by answer. Within `::: pbs`, none is listed.
NOT_SLURM = {
    "amd-gpu": ("--rocm", "--nv"),
    "build-container": ("--platform linux/amd64",),
    "conda-environments": ("-p <path>", "-n myenv"),
    "connect-ssh": ("-p <port>",),
    "container-paths": ("--bind", "--pwd /app"),
    "containers": ("--nv", "--rocm", "--pwd", "--env PYTHONNOUSERSITE=1"),
    "directives-ignored": ("#sbatch", "##SBATCH"),
    "docker": ("-v", "--bind", "-w", "--pwd", "-e", "--env", "--gpus", "--nv", "-p"),
    "illegal-instruction": ("-march=native", "-xHost", "-march=x86-64-v3", "-march=x86-64",
                            "--no-cache-dir"),
    "java-memory": ("-Xmx", "-jar"),
    "job-slow": ("-O2",),
    "login-refused": ("-o IdentitiesOnly=yes -i <key-file>",),
    "mpi-jobs": ("-np",),
    "openmp-threads": ("--threads", "-fopenmp"),
    "pbs-post-job-error": ("-v",),
    "pbs-to-slurm": ("-l walltime=02:00:00", "-l select=1:ncpus=8:mem=16gb", "-J 1-10",
                     "-l select=2:ncpus=8:mpiprocs=8", "-l select=1:ngpus=1",
                     "-W depend=afterok:101"),
    "pbs-tracejob": ("-n 7",),
    "port-forwarding": ("--host 0.0.0.0", "--bind_all"),
    "python-venv": ("--user",),
    "segfault": ("-g -O0", "-g -fsanitize=address", "-g -fcheck=all"),
    "ssh-keys": ("-i <key-file>",),
    "workflow-managers": ("-resume", "--rerun-incomplete"),
    "x11-gui": ("-X", "-Y"),
}

# What the lab cannot carry out: the reason, and the complaint that must come first. Each is still
# run, and a wrong option would be reported before that.
CANNOT_RUN = {
    "srun --x11 ./my_program": ("the lab has no X server", "No DISPLAY variable set"),
    "srun --mpi=pmix ./my_program": ("the lab has no PMIx", "can not load PMIx library"),
    "seff <jobid>": ("Debian does not package it; it has no option here", "command not found"),
}
