"""Two hosts with real sshds and separate homes. Each has its own network, mounts, name and process
ids, and an /etc that holds only what is written here. A cable joins them, and nothing else."""

import os
import shutil
import subprocess
import time
from pathlib import Path

from product import BUILD, reply_of, run, write_files

FRONT, NODE = "lab-front", "lab-node"
ADDRESSES = {FRONT: "10.0.0.1", NODE: "10.0.0.2"}
PATH = "/run/host/tools:/usr/bin:/bin:/usr/sbin:/sbin"
HPCHELP = "/run/opt/bin/hpchelp"
START = """set -e
hostname "$1"; ip link set lo up
mount -t tmpfs -o mode=755 none /run; mkdir /run/sshd /run/host /run/opt
mount --bind "$2/$1" /run/host; mount --bind "$2/opt" /run/opt
mount --bind /run/host/home /home; mount --bind /run/host/etc /etc
exec "$(command -v sshd)" -D -E /run/host/sshd.log"""


def settings(name):
    sftp = next(Path("/usr").glob("lib*/openssh/sftp-server"))
    return {
        "etc/passwd": "root:*:0:0::/:/bin/sh\nsshd:*:74:74::/run/sshd:/bin/false\n"
                      "alice:*:61001:100::/home/alice:/bin/bash\nbob:*:61002:100::/:/bin/sh\n",
        "etc/group": "root:x:0:\nsshd:x:74:\nusers:x:100:alice,bob\n",
        "etc/nsswitch.conf": "passwd: files\ngroup: files\nhosts: files\n",
        "etc/hosts": "127.0.0.1 localhost\n" + "".join(f"{a} {n}\n" for n, a in ADDRESSES.items()),
        "etc/ssh/ssh_config": "KexAlgorithms curve25519-sha256\n",
        "etc/ssh/sshd_config": "HostKey /etc/ssh/host_key\nPidFile none\nLogLevel VERBOSE\n"
                               f"Subsystem sftp {sftp}\n",
        "etc/pbs.conf": f"PBS_HOME=/run/host/pbs\nPBS_START_MOM={int(name == NODE)}\n"
                        "PBS_SCP=/usr/bin/scp\n",
        "pbs/mom_priv/config": "$restrict_user_maxsysid 999\n",
        "job.OU": "result\n",
    }


def make_key(path):
    run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "lab", "-f", path], check=True)
    return Path(f"{path}.pub").read_text()


class Host:
    def __init__(self, folder, name):
        self.name, self.folder = name, write_files(folder / name, settings(name))
        self.home = self.folder / "home/alice"
        self.home.mkdir(parents=True)
        self.host_key = make_key(self.folder / "etc/ssh/host_key")
        self.user_key = make_key(self.folder / "user_key")
        self.process = subprocess.Popen(
            ["unshare", "--net", "--mount", "--uts", "--pid", "--fork", "--mount-proc",
             "--kill-child", "sh", "-c", START, "sh", name, folder], env={"PATH": PATH})
        self.pid = None

    def wait(self):
        deadline = time.monotonic() + 20
        while "Server listening" not in self.log():
            assert self.process.poll() is None and time.monotonic() < deadline, self.log()
            time.sleep(0.05)
        self.pid = run(["pgrep", "-P", str(self.process.pid)], check=True).stdout.strip()

    def log(self):
        path = self.folder / "sshd.log"
        return path.read_text() if path.exists() else ""

    def reset(self, other):
        """A home from which alice can log in to the other host."""
        shutil.rmtree(self.home)
        shutil.rmtree(self.folder / "tools", ignore_errors=True)
        write_files(self.folder, settings(self.name))
        write_files(self.home, {".ssh/id_ed25519": (self.folder / "user_key").read_text(),
                                ".ssh/id_ed25519.pub": self.user_key,
                                ".ssh/authorized_keys": other.user_key,
                                ".ssh/known_hosts": f"{other.name} {other.host_key}",
                                "work/job.sh": ""})
        for path in (self.home, *self.home.rglob("*")):
            os.chown(path, 61001, 100)
            path.chmod(0o700 if path.is_dir() else 0o600)

    def files(self):
        return {path: path.is_file() and path.read_bytes() for path in self.home.rglob("*")}

    def run(self, command, root=False):
        user = [] if root else ["setpriv", "--reuid=61001", "--regid=100", "--clear-groups"]
        return run(["nsenter", "-t", self.pid, "-m", "-n", "-u", "-p", *user, "bash", "-c",
                    f"cd ~/work 2>/dev/null || cd; {command}"],
                   env={"PATH": PATH, "HOME": "/home/alice", "SHELL": "/bin/bash"})

    def sh(self, command, **options):
        done = self.run(command, **options)
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
        return done.stdout.strip()

    def ask(self, arguments, before=""):
        return reply_of(self.run(f"{before} {HPCHELP} --json --scheduler pbs {arguments}"))


def start_hosts(folder):
    """For a fixture: the submit host and the node."""
    hosts = []
    try:
        for part in ("bin", "share"):
            shutil.copytree(BUILD / part, folder / "opt" / part)
        run(["chmod", "-R", "a+rX", folder], check=True)
        for name in ADDRESSES:
            hosts.append(Host(folder, name))
            hosts[-1].wait()
        front, node = hosts
        run(["nsenter", "-t", front.pid, "-n", "ip", "link", "add", "cable", "type", "veth", "peer",
             "name", "cable", "netns", node.pid], env={"PATH": PATH}, check=True)
        for host in hosts:
            host.sh(f"ip address add {ADDRESSES[host.name]}/24 dev cable; ip link set cable up",
                    root=True)
        yield front, node
    finally:
        for host in hosts:
            host.process.kill()
            host.process.wait()
