"""A real Slurm cluster (slurm-lab) with the build installed in it."""

import shutil
import tempfile
import time
from pathlib import Path

import pytest

from product import BUILD, reply_of, run

HERE = Path(__file__).parent


class Lab:
    def __init__(self, folder):
        self.folder = folder

    def run(self, *argv, user="alice", **options):
        return run([HERE / "slurm-lab", "as", self.folder, user, *argv], **options)

    def sh(self, command, user="alice"):
        """The output of a shell command that must succeed."""
        done = self.run("sh", "-c", command, user=user)
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
        return done.stdout.strip()

    def hpchelp(self, *args, env=(), user="alice"):
        return self.run("env", *env, "/run/lab/opt/bin/hpchelp", *args, user=user)

    def ask(self, *args, **options):
        return reply_of(self.hpchelp("--json", *args, **options))

    def scenario(self, name):
        """Cancels all jobs, sets up the scenario and gives the id of alice's job."""
        done = run([HERE / "slurm-scenarios", self.folder, name])
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def clear(self):
        """Leaves no job or reservation."""
        self.sh(f"scancel {self.scenario('held-user')}")

    def submit(self, options="", script="sleep 3600", user="alice"):
        return self.sh(f"sbatch --parsable {options} --wrap='{script}'", user=user)

    def state(self, job):
        """Lines of "STATE reason" for the job."""
        return self.sh(f"squeue -h -t all -j {job} -o '%T %r'")

    def wait_for(self, job, holds, seconds=30):
        deadline = time.monotonic() + seconds
        while not holds(self.state(job)):
            assert time.monotonic() < deadline, f"job {job} is still {self.state(job)}"
            time.sleep(0.1)


def start_lab(*environment):
    """For a fixture: a fresh lab, with variables such as SLURM_LAB_CGROUP=no."""
    folder = Path(tempfile.mkdtemp(prefix="hpchelp-lab-"))
    try:
        done = run(["env", *environment, HERE / "slurm-lab", "up", folder])
        assert done.returncode == 0, done.stderr
        for part in ("bin", "share", "libexec"):
            if (BUILD / part).exists():
                shutil.copytree(BUILD / part, folder / "opt" / part)
        run(["chmod", "-R", "a+rX", folder / "opt"])
        yield Lab(folder)
    finally:
        run([HERE / "slurm-lab", "down", folder])
        shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(scope="module")
def lab():
    """Each file has a cluster of its own, which it may reconfigure."""
    yield from start_lab()
