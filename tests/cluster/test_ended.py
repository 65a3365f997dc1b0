"""Running and ended jobs: the cause, the evidence, and what is left when a daemon is not there."""

import re
import time

import pytest

from conftest import start_lab

HOG = "head -c 400M /dev/zero | tail"

# Scenario: code, severity, words in the message, words in the quoted line.
SCENARIOS = {
    "heterogeneous": ("job-running", "info", ["cpu01", "+1 is running on gpu"], None),
    "odd-name": ("job-running", "info", ["dbg01", "of 30 min"], None),
    "suspended": ("job-suspended", "info", ["paused"], None),
    "completed": ("job-completed", "info", ["completed"], None),
    "unused-memory": ("job-oversized", "warning", ["of 30 GB", "--mem=1G"], None),
    "masked-failure": ("job-hidden-error", "warning", ["COMPLETED"], "no_such_program"),
    "out-of-memory": ("job-out-of-memory", "error", ["50 MB", "--mem=100M"], "emory"),
    "out-of-memory-step": ("job-out-of-memory", "error", ["50 MB"], "emory"),
    "not-found": ("job-command-not-found", "error", ["127"], "no_such_program"),
    "segfault": ("job-segfault", "error", ["SIGSEGV"], "Segmentation fault"),
    "segfault-exec": ("job-segfault", "error", ["SIGSEGV"], None),
    "no-output-dir": ("job-log-unopened", "error", ["/missing/", "does not exist"], None),
    "cancelled": ("job-cancelled", "info", ["by you"], None),
    "cancelled-admin": ("job-cancelled-by-other", "warning", ["administrator"], None),
    "node-fail": ("job-node-failure", "error", ["dbg01"], None),
}


@pytest.fixture(scope="module")
def polling_lab():
    yield from start_lab("SLURM_LAB_CGROUP=no")


def submit_script(lab, name, body, options=""):
    assert lab.run("tee", name, input=f"#!/bin/bash\n{body}\n".encode()).returncode == 0
    return lab.sh(f"sbatch --parsable {options} {name}")


def await_end(lab, job):
    lab.wait_for(job, lambda state: not re.search("PENDING|RUNNING|COMPLETING", state))
    return job


def await_accounted(lab, job):
    """Until accounting has the whole record of each task, and not only a stub."""
    tasks = len(lab.state(await_end(lab, job)).splitlines())
    deadline = time.monotonic() + 60
    while len(lab.sh(f"sacct -nXP -o End,Partition -j {job} | grep '^2.*|.' || :").split()) < tasks:
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return job


def signal_daemon(lab, signal, daemon):
    lab.sh(f"kill -{signal} $(cat /run/lab/run/{daemon}.pid)", user="root")


def test_a_refused_submission_is_not_a_crash(lab):
    job = str(int(lab.submit("--hold")) + 1)
    assert lab.run("sbatch", "-p", "gpu", "--gpus=3", "--wrap=true").returncode == 1
    reply = lab.ask("job", job)
    assert (reply["codes"], reply["exit"]) == (["job-refused"], 1)


@pytest.mark.parametrize("name", SCENARIOS)
def test_scenario(lab, name):
    code, severity, words, quoted = SCENARIOS[name]
    job = lab.scenario(name)
    reply = lab.ask("job", job)
    finding, *rest = [f for f in reply["findings"]
                      if f["code"].startswith("job-") and f["code"] != "job-completing"]
    assert (finding["code"], finding["severity"], finding["job"]) == (code, severity, job)
    assert all(word in finding["message"] for word in words), finding["message"]
    assert all(other["severity"] == "info" for other in rest)
    assert reply["exit"] == (severity == "error")
    if quoted:
        assert quoted in finding["evidence"]
        assert lab.sh(f"sed -n {finding['line']}p {finding['file']}") == finding["evidence"]


def test_an_arrays_failed_tasks_are_one_finding_whose_fix_works(lab):
    lab.clear()
    body = ("#SBATCH --mem-per-cpu=60M -o %x-%A_%a.log\n"
            "[ $SLURM_ARRAY_TASK_ID = 2 ] || head -c 80M /dev/zero | tail | wc")
    job = await_accounted(lab, submit_script(lab, "array.sh", body, "-p cpu -a 1-4"))
    finding, = [f for f in lab.ask("job", job)["findings"] if f["severity"] != "info"]
    assert finding["code"] == "job-out-of-memory" and "3 jobs" in finding["message"]
    assert "--mem-per-cpu=120M --array=1,3-4" in finding["fix"][0]
    again = await_end(lab, lab.sh(finding["fix"][0]).split()[-1])
    assert lab.ask("job", again)["codes"] == ["job-completed", "job-efficiency"]


def test_questions_show_the_jobs_that_bear_on_them(lab):
    parts = "#SBATCH -p cpu -t 10\n#SBATCH hetjob\n#SBATCH -p gpu -G 1 -t 10\n"
    missing = submit_script(lab, "parts.sh", parts + "no_such_program")
    crashed = lab.submit(script="kill -SEGV $$")
    await_end(lab, missing)
    await_end(lab, crashed)
    assert lab.ask("job", missing)["codes"] == ["job-command-not-found"]
    assert lab.ask(f"what happened to job {crashed}")["codes"] == ["job-segfault"]
    assert [f["job"] for f in lab.ask("show", "segfault")["findings"]] == [crashed]
    assert {"job-segfault", "job-command-not-found"} <= set(lab.ask("show", "job-failed")["codes"])
    assert "ended in the last day" in lab.hpchelp("doctor", "accounting").stdout
    assert lab.ask("job", "999999")["exit"] == 2


def test_preemption(lab):
    lab.sh("printf '%s\\n' PreemptType=preempt/partition_prio PreemptMode=CANCEL "
           "'PartitionName=urgent Nodes=dbg01 PriorityTier=9' >>/etc/slurm/slurm.conf; "
           "scontrol reconfigure", user="root")
    job = lab.submit("-c 2")
    lab.wait_for(job, lambda state: state.startswith("RUNNING"))
    lab.submit("-p urgent -c 2", "true")
    assert lab.ask("job", await_end(lab, job))["codes"][0] == "job-preempted"


def test_a_site_that_polls_memory(polling_lab):
    job = await_end(polling_lab, polling_lab.submit("--mem=50M", f"{HOG} | sleep 9"))
    finding = polling_lab.ask("job", job)["findings"][0]
    assert finding["code"] == "job-out-of-memory" and "memory limit" in finding["evidence"]


def test_a_database_that_hangs_dies_or_does_not_exist(polling_lab):
    lab = polling_lab
    running, held, failed = lab.submit(), lab.submit("--hold"), lab.submit(script="no_such_program")
    await_end(lab, failed)
    lab.wait_for(running, lambda state: state.startswith("RUNNING"))
    lab.sh("sed /^AccountingStorage/d /etc/slurm/slurm.conf >plain.conf")
    reply = lab.ask("job", failed, env=["SLURM_CONF=/run/lab/home/alice/plain.conf"])
    assert reply["codes"] == ["job-command-not-found"]
    assert reply["statuses"]["accounting"] == "unavailable"
    for signal, status in [("STOP", "timeout"), ("KILL", "failed")]:
        signal_daemon(lab, signal, "slurmdbd")
        for job, code in [(running, "job-running"), (held, "held-user")]:
            reply = lab.ask("job", job)
            assert (reply["exit"], reply["codes"]) == (0, [code])
            assert "accounting" not in reply["statuses"]
        reply = lab.ask("job")
        assert {"job-running", "held-user", "job-command-not-found"} <= set(reply["codes"])
        assert "no_such_program" in reply["findings"][0]["evidence"]
        assert reply["statuses"]["accounting"] == status
    assert lab.ask("job", "999999")["exit"] == 3


def test_a_dead_controller_with_a_live_database(lab):
    """Last, because the lab does not recover."""
    body = "#SBATCH -p cpu -o %x.%j\nno_such_program"
    job = await_accounted(lab, submit_script(lab, "lost.sh", body))
    signal_daemon(lab, "KILL", "slurmctld")
    reply = lab.ask("job", job)
    assert (reply["exit"], reply["codes"]) == (1, ["job-command-not-found"])
    assert reply["findings"][0]["file"].endswith(f"/lost.sh.{job}")
    assert reply["statuses"]["jobs"] in ("timeout", "failed")
