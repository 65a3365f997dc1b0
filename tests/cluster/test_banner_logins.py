"""The banner against a real Slurm, and at a real sshd."""

import json
import shutil

import pytest

from login import NO_QUOTA, PATIENT, wait_until
from product import BUILD, write_files
from ssh_lab import NODE, start_hosts

CONTROLLER = "$(cat /run/lab/run/slurmctld.pid)"


class Alice:
    """With a new cache and no memory of earlier logins."""

    def __init__(self, lab):
        self.lab = lab
        self.tmp = lab.sh("rm -rf .local; mktemp -d -p ~")
        self.settings(PATIENT)

    def settings(self, text):
        self.lab.sh(f"printf '{NO_QUOTA}{text}' >conf")

    def ask(self):
        return self.lab.ask("banner", env=[f"TMPDIR={self.tmp}", "HPCHELP_CONF=conf"])


@pytest.mark.parametrize("scenario, code, words", [
    ("partition-time-limit", "partition-time-limit", "will never start"),
    ("maintenance", "maintenance-ahead", "Maintenance from"),
    ("not-found", "job-command-not-found", "failed"),
])
def test_the_first_call_has_the_hint(lab, scenario, code, words):
    job = lab.scenario(scenario)
    reply = Alice(lab).ask()
    assert reply["codes"][0] == code and words in reply["text"]
    assert scenario == "maintenance" or f"→ hpchelp job {job}\n" in reply["text"]
    assert {reply["statuses"][name] for name in ("jobs", "accounting", "partitions")} == {"ok"}


def test_an_interactive_job_that_holds_a_gpu(lab):
    lab.clear()
    batch = lab.submit("-p gpu --gres=gpu:1")
    lab.wait_for(batch, lambda state: state.startswith("RUNNING"))
    lab.sh("salloc --no-shell -J left -p gpu --gres=gpu:1 -t 30")
    held = [f["message"] for f in Alice(lab).ask()["findings"] if f["code"] == "gpu-held"]
    assert held == [f"Interactive job {int(batch) + 1} (left) still holds 1 GPU."]


def test_a_stopped_controller_delays_no_login_and_its_reply_is_kept(lab):
    lab.scenario("partition-time-limit")
    alice = Alice(lab)
    alice.settings("banner_refresh_deadline = 1 min")
    lab.sh(f"kill -STOP {CONTROLLER}", user="root")
    try:
        assert "partition-time-limit" not in alice.ask()["codes"]
        wait_until(lambda: lab.run("pgrep", "-u", "alice", "squeue", user="root").stdout)
    finally:
        lab.sh(f"kill -CONT {CONTROLLER}", user="root")
    wait_until(lambda: "partition-time-limit" in alice.ask()["codes"])


@pytest.fixture(scope="module")
def hosts(tmp_path_factory):
    yield from start_hosts(tmp_path_factory.mktemp("ssh"))


@pytest.fixture(params=["bash", "tcsh", "fish"])
def front(hosts, request):
    """Its node reads the snippet in every shell, as RHEL's /etc/bashrc does, and its scheduler
    hangs."""
    front, node = hosts
    front.reset(node)
    node.reset(front)
    passwd = (node.folder / "etc/passwd").read_text()
    snippet = "/etc/profile.d/hpchelp"
    path = "/run/host/tools:/run/opt/bin:/usr/bin:/bin"
    tmp = f"/home/alice/{request.param}"
    sh = f"export PATH={path} TMPDIR={tmp}; . {snippet}.sh\n"
    shutil.copytree(BUILD / "etc/profile.d", node.folder / "etc/profile.d", dirs_exist_ok=True)
    write_files(node.folder, {
        "etc/passwd": passwd.replace("/bin/bash", shutil.which(request.param)),
        "etc/profile": sh, "home/alice/.bashrc": sh,
        "etc/csh.cshrc": f"setenv PATH {path}; setenv TMPDIR {tmp}; source {snippet}.csh\n",
        "etc/fish/config.fish": f"set -x PATH {path}; set -x TMPDIR {tmp}; source {snippet}.fish\n",
        "etc/hpchelp.conf": "banner = on\nbanner_groups = users\nbanner_deadline = 3 s\n"
                            "banner_refresh_deadline = 5 min\n",
        "etc/hpchelp.notices": "[notice]\nen = Scratch is down.\n",
        "tools/squeue": "#!/bin/sh\nexec sleep 300\n"})
    node.sh("chmod a+rx /run/host/tools/squeue", root=True)
    node.sh(f"mkdir -p {tmp} ~/.local/share/fish/generated_completions")
    return front


def test_copies_work_and_a_login_shows_the_hint_and_can_end(front, hosts):
    node = hosts[1]
    front.sh(f"echo data >a; scp a {NODE}:b; scp -O {NODE}:b c; rsync c {NODE}:d;"
             f"echo 'get d e' | sftp -b - {NODE}")
    assert front.sh("cat e") == "data"
    done = front.run(f"ssh {NODE} echo quiet")
    assert (done.stdout, done.stderr) == ("quiet\n", "")
    assert not list(node.home.glob("*/hpchelp-*"))
    screen = front.sh(f"echo exit | TERM=dumb timeout 60 ssh -tt {NODE}")
    assert screen.count("Notice: Scratch is down.") == 1 and "New here?" in screen
    (facts,) = node.home.glob("*/hpchelp-*/*.facts")
    assert not json.loads(facts.read_text())["is_complete"], "the refresh outlives the connection"
