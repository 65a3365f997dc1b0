"""A controller that hangs or dies, a hostile environment, load, and the site's overrides."""

import re
import time

from product import build_pack

QUESTION = "why is my job pending"


def test_a_stopped_controller(lab):
    lab.scenario("partition-time-limit")
    lab.sh("kill -STOP $(cat /run/lab/run/slurmctld.pid)", user="root")
    try:
        started = time.monotonic()
        done = lab.hpchelp(QUESTION)
        assert time.monotonic() - started < 2.5  # the deadline, not a measure of speed
        assert done.returncode == 0 and "did not reply" in done.stdout and "squeue" in done.stdout
        assert lab.run("pgrep", "-u", "alice", user="root").stdout == ""
        reply = lab.ask("job")
        assert (reply["exit"], reply["statuses"]["jobs"]) == (3, "timeout")
    finally:
        lab.sh("kill -CONT $(cat /run/lab/run/slurmctld.pid)", user="root")


def test_the_users_variables_hide_nothing(lab):
    job = lab.scenario("partition-time-limit")
    env = [
        "SQUEUE_STATES=R",
        "SQUEUE_PARTITION=gpu",
        "SQUEUE_FORMAT=%j",
        "SINFO_PARTITION=gpu",
        "SLURM_CLUSTERS=nosuch",
        "SLURM_TIME_FORMAT=relative",
    ]
    assert lab.ask("job", job, env=env)["findings"] == lab.ask("job", job)["findings"] != []


def test_a_job_name_imitates_nothing(lab):
    lab.clear()
    name = "a|\x1f\x1e\n9|PENDING|Resources \x1b[2J$(x)"
    job = lab.run("sbatch", "--parsable", "--hold", "-J", name, "--wrap=true").stdout.strip()
    assert [(f["job"], f["code"]) for f in lab.ask(QUESTION)["findings"]] == [(job, "held-user")]
    assert not re.search("[\x00-\x09\x0b-\x1f]", lab.hpchelp("job", job).stdout)


def test_the_site_overrides_findings(lab, tmp_path):
    index = build_pack(
        tmp_path,
        {"site.yaml": """
name: Alpha
limits: {max_time: 99 h}
partitions: [{name: debug, max_time: 77 min}]
findings:
  - {code: partition-time-limit, severity: warning, fix: "ask-longer {job}"}
  - {code: held-user, silence: true}
"""},
    )
    (lab.folder / "site.db").write_bytes(index.read_bytes())
    (lab.folder / "site.db").chmod(0o644)
    job = lab.scenario("partition-time-limit")
    lab.submit("--hold")
    reply = lab.ask("--db", "/run/lab/site.db", QUESTION)
    assert [(f["severity"], f["fix"]) for f in reply["findings"]] == [
        ("warning", [f"ask-longer {job}"])
    ]
    text = lab.ask("--db", "/run/lab/site.db", "show", "time-limit")["answers"][0]["text"]
    assert "30 min" in text and "1 h 17 min" not in text


def count_calls(lab, *args):
    def total():
        by_user = re.search(r"^\s*alice\s.*count:(\d+)", lab.sh("sdiag", user="root"), re.M)
        return int(by_user.group(1))

    before = total()
    reply = lab.ask(*args)
    return reply, total() - before


def test_the_calls_do_not_grow_with_the_jobs(lab):
    lab.scenario("maintenance")
    lab.sh("""for i in $(seq 100); do
        for options in '-t 120' --hold '-p legacy' '-p cpu -w cpu02 -t 5' \
            '-p cpu -A course -c 4 -t 5'; do
            sbatch -Q $options --wrap=true || exit
        done; done; sbatch -Q -a 1-5000 -p gpu -t 3-0 --wrap=true""")
    deadline = time.monotonic() + 60
    while "None" in lab.sh("squeue -h -t PD -o %r"):
        assert time.monotonic() < deadline
        time.sleep(0.5)
    reply, calls = count_calls(lab, "job")
    print(f"{calls} controller calls")
    assert 0 < calls <= 12
    assert {"partition-time-limit", "held-user", "partition-down", "maintenance"} <= set(
        reply["codes"]
    )
    assert sum("5000" in finding["message"] for finding in reply["findings"]) == 1
    assert len(reply["findings"]) <= 10
    held = next(finding for finding in reply["findings"] if finding["code"] == "held-user")
    assert "100 jobs" in held["message"]
    lab.sh(held["fix"][0])
    assert "JobHeldUser" not in lab.sh("squeue -h -o %r")


def test_a_dead_controller(lab):
    """Last, because the lab does not recover."""
    lab.sh("kill -KILL $(cat /run/lab/run/slurmctld.pid)", user="root")
    reply = lab.ask(QUESTION)
    assert (reply["exit"], reply["findings"]) == (0, [])
    assert reply["statuses"]["jobs"] in ("timeout", "failed") and len(reply["notes"]) == 1
