"""Ended jobs from recorded sacct output, and from rows that the lab cannot produce in seconds."""

import json
import os
import sys
import time

import pytest

from product import ROOT, ask, fake_tools, write_files

# Scenario: code, words in the message, words in the quoted line.
RECORDED = {
    "timeout": ("job-time-limit", "--time=00:02:00", "DUE TO TIME LIMIT"),
    "out-of-memory": ("job-out-of-memory", "--mem=100M", "oom"),
    "out-of-memory-step": ("job-out-of-memory", "step 1044.0", "memory|oom"),
    "not-found": ("job-command-not-found", "127", "no_such_program"),
    "segfault": ("job-segfault", "SIGSEGV", "Segmentation fault"),
    "segfault-exec": ("job-segfault", "is empty", None),
    "no-output-dir": ("job-log-unopened", "could not open", None),
    "cancelled": ("job-cancelled", "by you", "CANCELLED AT"),
    "cancelled-admin": ("job-cancelled-by-other", "administrator", "CANCELLED AT"),
    "node-fail": ("job-node-failure", "dbg01", "NODE FAILURE"),
    "masked-failure": ("job-hidden-error", "COMPLETED", "no_such_program"),
    "completed": ("job-completed", "completed", None),
    "unused-memory": ("job-oversized", "of 30 GB", None),
}


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.now = int(time.time())
        self.rows = {"sacct": [], "squeue": []}
        tool = f"{sys.executable} -S {ROOT}/tests/support/replayed_slurm.py {folder}/rows.json"
        path = fake_tools(folder / "bin", squeue=f'exec {tool} squeue "$@"',
                          sacct=f'echo "$*" >>{folder}/calls; exec {tool} sacct "$@"')
        write_files(folder, {"conf": "deadline = 1 min"})
        self.env = {"PATH": path, "HPCHELP_CONF": folder / "conf"}

    def add(self, job, state="COMPLETED", steps=(), log=None, **fields):
        """An hour's job on one CPU, unless `fields` say otherwise."""
        number = fields.get("JobIDRaw", job)
        usual = {"State": state, "ExitCode": "0:0", "Start": self.now - 3600, "End": self.now,
                 "AllocTRES": "cpu=1,mem=1024M,node=1"}
        self.rows["sacct"].append({
            **usual, "JobID": job, "JobIDRaw": job, "UID": os.getuid(), "Partition": "cpu",
            "ElapsedRaw": 3600, "TimelimitRaw": 100, "NodeList": "n1", "JobName": "work",
            "WorkDir": str(self.folder), **fields})
        self.rows["sacct"] += [
            {**usual, "JobID": f"{job}.{name}", "JobIDRaw": f"{number}.{name}", **step}
            for name, step in dict(steps).items()]
        if log is not None:
            write_files(self.folder, {f"slurm-{job}.out": log})

    def add_recorded(self, release, name):
        def lines(kind):
            path = ROOT / f"tests/captures/slurm-{release}/{name}.{kind}.txt"
            return path.read_text("utf-8").splitlines()[1:-1] if path.exists() else []
        header, *rows = [line.split("|") for line in lines("sacct")]
        job, *steps = [dict(zip(header, row)) for row in rows]
        job["State"] = job["State"].replace("61001", str(os.getuid() or 61001))
        job["UID"] = os.getuid() or 61001
        self.add(job["JobID"], steps={step["JobID"].split(".")[1]: step for step in steps},
                 log="".join(line + "\n" for line in lines("log")), **job)
        os.chown(self.folder / f"slurm-{job['JobID']}.out", job["UID"], -1)
        return job["JobID"]

    def add_current(self, job, state, **fields):
        self.rows["squeue"].append({
            "JobArrayID": job, "JobID": job, "ArrayJobID": job, "State": state, "NodeList": "n1",
            "StartTime": self.now - 3600, "EndTime": self.now,
            "WorkDir": str(self.folder), **fields})

    def ask(self, *args):
        (self.folder / "rows.json").write_text(json.dumps(self.rows))
        return ask(*args, env=self.env)

    def first(self, job):
        return self.ask("job", job)["findings"][0]


@pytest.fixture
def cluster(tmp_path):
    return Cluster(tmp_path)


def memory(largest_mib, all_mib, tasks=1, nodes=1, **fields):
    return {"MaxRSS": largest_mib << 20, "NTasks": tasks, "AllocTRES": f"node={nodes}",
            "TRESUsageInTot": f"cpu=00:00:01,mem={all_mib << 20},vmem=9", **fields}


@pytest.mark.parametrize("release", ["22.05", "25.11"])
@pytest.mark.parametrize("name", RECORDED)
def test_recorded_scenarios(cluster, release, name):
    code, words, quoted = RECORDED[name]
    job = cluster.add_recorded(release, name)
    finding = cluster.first(job)
    assert (finding["code"], finding["job"]) == (code, job) and words in finding["message"]
    if quoted:
        lines = (cluster.folder / finding["file"]).read_text().splitlines()
        assert finding["evidence"] == lines[finding["line"] - 1]
        assert any(word.lower() in finding["evidence"].lower() for word in quoted.split("|"))


def test_a_stub_lends_no_name(cluster):
    finding = cluster.first(cluster.add_recorded("22.05", "short-job-stub"))
    assert finding["code"] == "job-command-not-found" and "allocation" not in finding["message"]


def test_a_code_that_may_lack_128_is_settled_by_the_controller_or_left_open(cluster):
    cluster.add("7", "FAILED", ExitCode="11:0")
    finding = cluster.first("7")
    assert finding["code"] == "job-failed" and "may have been 139" in finding["message"]
    for printed, code in [("139:0", "job-segfault"), (139 << 8, "job-segfault"),
                          (11 << 8, "job-failed")]:
        cluster.rows["squeue"].clear()
        cluster.add_current("7", "FAILED", exit_code=printed)
        finding = cluster.first("7")
        assert finding["code"] == code and "may have been" not in finding["message"]


@pytest.mark.parametrize("state, fields, code, words", [
    ("FAILED", {"ExitCode": "137:0"}, "job-signal", "nothing here proves it"),
    ("FAILED", {"ExitCode": "126:0"}, "job-failed", "could not be executed"),
    ("COMPLETED", {"DerivedExitCode": "0:125"}, "job-out-of-memory", "check its results"),
    ("COMPLETED", {"DerivedExitCode": "2:0"}, "job-hidden-error", "steps failed"),
    ("CANCELLED by 4000000", {}, "job-cancelled-by-other", "uid 4000000"),
    ("DEADLINE", {"NodeList": "None assigned"}, "job-deadline", "never started"),
    ("FAILED", {"NodeList": "None assigned", "ExitCode": "1:0"}, "job-refused", "never ran"),
    ("RUNNING", {}, "job-state-unknown", "not confirmed"),
    ("NEW_STATE", {}, "job-state-unknown", "NEW_STATE"),
    ("TIMEOUT", {"JobName": "sys/dashboard/sys/jupyter"}, "job-session-ended", "time was up"),
])
def test_other_endings(cluster, state, fields, code, words):
    cluster.add("7", state, **fields)
    finding = cluster.first("7")
    assert finding["code"] == code and words in finding["message"]


def test_a_completing_job(cluster):
    cluster.add_current("7", "COMPLETING", Reason="TimeLimit")
    cluster.add_current("8", "COMPLETING", EndTime=cluster.now - 3600)
    assert cluster.ask("job", "7")["codes"] == ["job-time-limit", "job-completing"]
    assert cluster.ask("job", "8")["codes"] == ["job-stuck-completing"]


WIDE = {"AllocTRES": "cpu=32,mem=131072M,node=2", "TotalCPU": "1-06:00:00"}


@pytest.mark.parametrize("fields, steps, code, said, unsaid", [
    (WIDE, {"batch": memory(10, 10), "0": memory(3072, 98304, 32, 2)},
     "job-efficiency", ["96 GB of 128 GB", "93% of 32 CPUs"], "--mem"),
    (WIDE, {"0": memory(256, 8192, 32, 2)},
     "job-oversized", ["8 GB of 128 GB", "--mem=7G"], "--cpus"),
    (WIDE, {"0": memory(25000, 26000, 2, 2)}, "job-oversized", ["--mem=37G"], "--cpus"),
    (WIDE, {"batch": memory(100, 100)}, "job-efficiency", ["only on the first"], "--mem"),
    ({"AllocTRES": "cpu=2,mem=8192M,node=1"}, {"0": memory(3072, 3072), "1": memory(3072, 3072)},
     "job-efficiency", ["6 GB of 8 GB", "CPU: not measured"], "--mem"),
    ({}, {"0": memory(600, 600, Start=1, End=9), "1": memory(700, 700, Start=9, End=20)},
     "job-efficiency", ["700 MB of"], "--mem"),
    ({"AllocTRES": "cpu=16,mem=1024M,node=1", "TotalCPU": "59:00.500", "TimelimitRaw": 1440},
     {"batch": memory(900, 900)}, "job-oversized", ["--cpus-per-task=2 --time=01:45:00"], "--mem"),
    ({"AllocTRES": "cpu=16,gres/gpu=1,mem=1024M,node=1", "TotalCPU": "59:00.500"},
     {"batch": memory(900, 900)}, "job-efficiency", ["6% of 16"], "--cpus"),
    ({"TotalCPU": "00:00:00"}, {"batch": {"MaxRSS": "0"}},
     "job-efficiency", ["Memory: not measured", "CPU: not measured"], "0%"),
])
def test_efficiency(cluster, fields, steps, code, said, unsaid):
    cluster.add("7", steps=steps, **fields)
    finding, = [f for f in cluster.ask("job", "7")["findings"] if f["answer"] == "job-efficiency"]
    assert finding["code"] == code and unsaid not in finding["message"]
    assert all(words in finding["message"] for words in said), finding["message"]


@pytest.mark.parametrize("fields", [
    {"JobName": "spawner-jupyterhub"},
    {"WorkDir": "/h/ondemand/data/sys/dashboard/batch_connect/sys/r"}])
def test_a_session_is_not_nagged(cluster, fields):
    cluster.add("7", steps={"0": memory(1, 32, 32, 2)}, **WIDE, **fields)
    assert cluster.ask("job", "7")["codes"] == ["job-session-ended"]


def test_an_arrays_request_suits_its_hungriest_task(cluster):
    for task, used in enumerate([4096, 100, 100, 100, 100]):
        cluster.add(f"7_{task}", JobIDRaw=str(10 + task), steps={"batch": memory(used, used)},
                    AllocTRES="cpu=1,mem=65536M,node=1")
    reply = cluster.ask("job", "7")
    assert reply["codes"] == ["job-oversized", "job-completed"]
    assert "--mem=7G" in reply["findings"][0]["message"]


def test_thousands_of_jobs_make_few_findings_and_few_calls(cluster):
    for task in range(5000):
        state, code = [("COMPLETED", "0:0"), ("FAILED", "1:0"), ("TIMEOUT", "0:0")][task % 3]
        cluster.add(f"7_{task}", state, JobIDRaw=str(10 + task), ExitCode=code, End=cluster.now - 9)
    for code in range(20, 40):
        cluster.add(str(9000 + code), "FAILED", ExitCode=f"{code}:0", End=cluster.now - 99)
    cluster.add("9999", "OUT_OF_MEMORY")
    reply = cluster.ask("job")
    assert reply["codes"][0] == "job-out-of-memory" and len(reply["codes"]) == 6
    messages = " ".join(finding["message"] for finding in reply["findings"])
    assert "1667 jobs" in messages and "1666 jobs" in messages and "18 more jobs" in messages
    assert len((cluster.folder / "calls").read_text().splitlines()) == 1 + 3 * 2


def test_the_log_is_found_by_accounting_the_command_line_or_the_script(cluster):
    write_files(cluster.folder, {"j.sh": "#!/bin/sh\n#SBATCH -e %x.%5j\n",
                                 "work.00007": "Error: script", "n01-8": "Error: line",
                                 "3-9%": "Error: accounting"})
    cluster.add("7", "FAILED", SubmitLine="sbatch j.sh")
    cluster.add("8", "FAILED", SubmitLine="sbatch -e %N-%j j.sh", NodeList="n[01-02]")
    assert [cluster.first(job)["evidence"] for job in "78"] == ["Error: script", "Error: line"]
    cluster.add("9_3", "FAILED", JobIDRaw="12", SubmitLine="sbatch j.sh", StdOut="%a-%A%%")
    assert cluster.first("9_3")["evidence"] == "Error: accounting"


def test_a_log_that_a_later_run_wrote_is_not_quoted(cluster):
    write_files(cluster.folder, {"same.log": "x: command not found"})
    cluster.add("7654321", SubmitLine="sbatch -o same.log j.sh", End=cluster.now - 600)
    finding = cluster.first("7654321")
    assert finding["code"] == "job-completed" and "another run" in finding["message"]


def test_only_the_ends_of_a_regular_file_are_read(cluster):
    cluster.add("7", "FAILED", log="start\n")
    with open(cluster.folder / "slurm-7.out", "r+b") as log:
        log.seek(1 << 33)
        log.write(b"\n\x1b[31mOSError: Disk quota exceeded\x1b[0m\n")
    finding = cluster.first("7")
    assert (finding["evidence"], finding["line"]) == ("OSError: Disk quota exceeded", None)
    assert cluster.ask("show", "job-failed")["findings"][0]["answer"] == "disk-quota"
    cluster.add("8", "FAILED")
    os.mkfifo(cluster.folder / "slurm-8.out")
    assert "could not be read" in cluster.first("8")["message"]


def test_a_file_that_is_not_the_job_owners_is_not_read(cluster):
    cluster.add("7", "FAILED", log="Error: private", UID=os.getuid() + 1)
    assert "private" not in str(cluster.first("7"))


def test_a_parent_that_has_left_the_controller(cluster):
    cluster.add("7", "OUT_OF_MEMORY", End=cluster.now - 200000)
    cluster.add_current("8", "PENDING", Reason="DependencyNeverSatisfied",
                        Dependency="afterok:7(failed)")
    assert "7 (work) is in state OUT_OF_MEMORY" in cluster.first("8")["message"]


@pytest.mark.parametrize("script, status, exit", [
    ("true", "ok", 2),
    ("echo 'Slurm accounting storage is disabled' >&2; exit 1", "unavailable", 2),
    ("echo '<html>'", "failed", 3),
    ("yes", "failed", 3),
])
def test_a_job_is_unknown_only_if_every_source_says_so(cluster, script, status, exit):
    fake_tools(cluster.folder / "bin", sacct=script)
    reply = cluster.ask("job", "999999")
    assert (reply["exit"], reply["statuses"]["accounting"]) == (exit, status)
