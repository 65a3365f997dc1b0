"""Waiting jobs: the right cause, and every printed fix clears it."""

import re

import pytest

from product import LANGUAGES

QUESTIONS = {
    "es": ("por qué mi trabajo está PENDING", "nunca"),
    "pt": ("por que meu job está PENDING", "nunca"),
    "sk": ("prečo je moja úloha PENDING", "nikdy"),
    "fr": ("pourquoi mon job est PENDING", "jamais"),
    "en": ("why is my job PENDING", "never"),
    "ja": ("ジョブがPENDINGなのはなぜ", "開始"),
}

# Scenario: code, severity, number of fixes, words in the message.
SCENARIOS = {
    "resources": ("waiting-resources", "info", 0, ["busy", "nothing to fix"]),
    "priority": ("waiting-priority", "info", 0, ["higher priority", "nothing to fix"]),
    "partition-time-limit": ("partition-time-limit", "error", 2, ["never", "2 h", "30 min"]),
    "partition-node-limit": ("partition-node-limit", "error", 1, ["2 nodes", "1 node"]),
    "partition-config": ("partition-config", "error", 1, ["4 CPUs", "2 CPUs"]),
    "partition-down": ("partition-down", "warning", 1, ["legacy"]),
    "dependency": ("dependency", "info", 0, ["afterok:", "RUNNING"]),
    "dependency-never": ("dependency-never", "error", 2, ["never", "FAILED"]),
    "held-user": ("held-user", "warning", 1, ["held"]),
    "held-admin": ("held-admin", "error", 0, ["administrator"]),
    "requeued-held": ("requeued-held", "warning", 1, ["held"]),
    "begin-time": ("begin-time", "info", 1, ["--begin"]),
    "node-drained": ("nodes-down", "warning", 1, ["cpu02", "bad DIMM, ticket 4711"]),
    "nodes-down": ("nodes-down", "warning", 1, ["cpu02", "bad DIMM, ticket 4711"]),
    "maintenance": ("maintenance", "info", 1, ["12 h", "maintenance from 2"]),
    "reservation": ("reservation", "info", 1, ["class", "begins on 2"]),
    "qos-max-jobs": ("limit-reached", "info", 0, ["onejob allows 1 job", "now: 1 job"]),
    "qos-max-gres": ("limit-reached", "info", 0, ["onegpu allows 1 GPU", "now: 1 GPU"]),
    "assoc-grp-cpu": ("limit-reached", "info", 0, ["course allows 2 CPUs", "for 1 CPU"]),
    "array-task-limit": ("array-task-limit", "info", 1, ["to 2", "8 tasks"]),
}

# Causes beyond the scenarios. sbatch's options, what staff then do, code, words, the first fix.
MORE = {
    "one job over a QOS's limit": (
        "-p gpu -q onegpu --gres=gpu:2", None, "limit-exceeded", ["2 GPUs", "1 GPU"], "QOS=normal"),
    "one job over an account's limit": (
        "-p cpu -A course -c 4", None, "limit-exceeded", ["4 CPUs", "2 CPUs"], "Account=physics"),
    "a whole node over an account's limit": (
        "-p cpu -A course --exclusive", None, "limit-exceeded", ["8 CPUs", "whole nodes"],
        "Account=physics"),
    "more memory than the partition allows": (
        "-p cpu --mem=8G --hold",
        "scontrol update PartitionName=cpu MaxMemPerNode=4096; scontrol release {}; true",
        "partition-memory-limit", ["8 GB", "4 GB"], "MinMemoryNode=4096"),
    "a budget that is too small": (
        "-p cpu -A course -t 600 --hold",
        "sacctmgr -i modify account course set GrpTRESMins=cpu=0; sleep 1; scontrol release {}",
        "budget-exhausted", ["course", "10 h"], "Account=physics"),
    "an array with steps": (
        "-t 2:00:00 -a 1-9:2", None, "partition-time-limit", ["5 tasks"], "Partition=cpu"),
    "tasks per node, which a smaller node count would strand": (
        "-p gpu -N 2 --ntasks-per-node=2 --gres=gpu:1", None, "partition-node-limit", [], ""),
    "an account that the partition no longer takes": (
        "-t 10 --begin=now+2", "scontrol update PartitionName=debug AllowAccounts=course",
        "account-refused", ["physics"], "Account=course"),
    "a group that the partition no longer takes": (
        "-t 10 --begin=now+2", "scontrol update PartitionName=debug AllowGroups=bob",
        "partition-config", ["only for members of bob"], "Partition=cpu"),
    "several partitions": (
        "-p debug,legacy -t 2:00:00", None, "partition-time-limit", ["2 h"], "Partition=cpu"),
}
UNDO = ("scontrol update PartitionName=cpu MaxMemPerNode=0; "
        "scontrol update PartitionName=debug AllowAccounts=ALL AllowGroups=ALL; "
        "sacctmgr -i modify account course set GrpTRESMins=cpu=-1; true")


def finding_of(lab, job):
    """The one finding on a waiting job, and the exit status."""
    reply = lab.ask("job", job)
    waiting = [finding for finding in reply["findings"] if finding["job"] == job
               and not finding["code"].startswith(("job-", "gpu-"))]
    assert len(waiting) == 1, reply["findings"]
    return waiting[0], reply["exit"]


def run_each_fix(lab, set_up, job):
    """Each is an alternative, so each gets a fresh job."""
    count = len(finding_of(lab, job)[0]["fix"])
    for number in range(count):
        job = set_up() if number else job
        finding = finding_of(lab, job)[0]
        fix = finding["fix"][number]
        lab.sh(fix)
        # A requeued job must wait two minutes before it may run again.
        goal = ("CANCELLED" if "scancel" in fix
                else "BeginTime" if finding["code"] == "requeued-held" else "RUNNING")
        lab.wait_for(job, lambda state: goal in state
                     and (goal == "CANCELLED" or finding["evidence"] not in state))


@pytest.mark.parametrize("name", SCENARIOS)
def test_scenario(lab, name):
    code, severity, fixes, words = SCENARIOS[name]
    job = lab.scenario(name)
    finding, status = finding_of(lab, job)
    assert (finding["code"], finding["severity"], len(finding["fix"])) == (code, severity, fixes)
    assert status == (severity == "error")
    for word in words:
        assert word in finding["message"]
    assert lab.ask(QUESTIONS["en"][0])["codes"] == [code]
    run_each_fix(lab, lambda: lab.scenario(name), job)


@pytest.mark.parametrize("name", MORE)
def test_further_cause(lab, name):
    options, staff, code, words, best = MORE[name]

    def set_up():
        lab.sh(UNDO, user="root")
        lab.clear()
        job = lab.submit(options)
        if staff:
            lab.sh(staff.format(job), user="root")
        lab.wait_for(job, lambda state: not re.search("None|JobHeld|BeginTime", state))
        return job

    try:
        job = set_up()
        finding, status = finding_of(lab, job)
        assert (finding["code"], status) == (code, 1) and finding["fix"][0].endswith(best)
        for word in words:
            assert word in finding["message"]
        run_each_fix(lab, set_up, job)
    finally:
        lab.sh(UNDO, user="root")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_question_in_each_language(lab, lang):
    question, never = QUESTIONS[lang]
    job = lab.scenario("partition-time-limit")
    reply = lab.ask(question, env=["LC_ALL=C"])
    message = reply["findings"][0]["message"]
    assert (reply["exit"], reply["lang"], reply["ids"][0]) == (0, lang, "job-pending")
    assert job in message and "debug" in message and never in message
    assert re.search(r"2\s?(h|時間)", message) and re.search(r"30\s?(min|分)", message)
    lines = lab.hpchelp(question, env=["LC_ALL=C"]).stdout.splitlines()
    assert job in lines[0]
    lab.sh(next(line for line in lines if "scontrol update" in line))
    lab.wait_for(job, lambda state: "RUNNING" in state)


def test_an_id_in_the_question_narrows_the_findings(lab):
    stuck = lab.scenario("partition-time-limit")
    held = lab.submit("--hold")
    assert lab.ask("why is my job pending")["codes"] == ["partition-time-limit", "held-user"]
    for question in (f"why is job {held} pending", f"why is {held} pending?",
                     f"por qué mi trabajo {held} está PENDING", f"ジョブ{held}が始まらない",
                     f"prečo moja úloha {held} stále čaká"):
        assert [finding["job"] for finding in lab.ask(question)["findings"]] == [held], question
    assert lab.ask("why is my job pending since 2025")["findings"][0]["job"] == stuck
    unknown = lab.ask("why is job 999999 pending")
    assert unknown["findings"] == [] and "999999" in unknown["notes"][0]
    for missing in ("999999", "0", "4294967296"):
        assert lab.ask("job", missing)["exit"] == 2


def test_a_heterogeneous_job_waits_and_is_cancelled_as_a_whole(lab):
    lab.clear()
    script = b"#!/bin/sh\n#SBATCH -p cpu -t 10\n#SBATCH hetjob\n#SBATCH -p debug -N 5 -t 9-0\ntrue"
    job = lab.run("sbatch", "--parsable", input=script).stdout.strip()
    lab.wait_for(job, lambda state: "None" not in state)
    assert lab.ask("job", f"{job}+0")["codes"] == ["dependency-blocked"]
    fixes = lab.ask("job", f"{job}+1")["findings"][0]["fix"]
    assert fixes == [f"scancel {job}"]
    lab.sh(fixes[0])
    lab.wait_for(job, lambda state: "PENDING" not in state)


def test_a_held_task_among_waiting_ones(lab):
    job = lab.scenario("array-task-limit")
    lab.sh(f"scontrol hold {job}_9")
    reply = lab.ask("job", job)
    assert set(reply["codes"]) == {"held-user", "job-running"}
    lab.sh(reply["findings"][0]["fix"][0])
    lab.wait_for(job, lambda state: "JobHeld" not in state)


def test_a_job_that_excludes_the_working_nodes_is_not_said_to_start(lab):
    lab.clear()
    job = lab.submit("-p cpu --exclude=cpu01")
    lab.wait_for(job, lambda state: "UnavailableNodes" in state)
    finding = finding_of(lab, job)[0]
    assert finding["code"] == "nodes-down" and "--exclude" in finding["message"]


def test_other_users_jobs(lab):
    lab.clear()
    job = lab.submit("--hold", user="bob")
    assert "held-user" not in lab.ask("job")["codes"]
    finding = finding_of(lab, job)[0]
    assert "bob" in finding["message"] and finding["fix"] == []
    assert lab.ask("--user", "nobody-such", "job")["statuses"]["jobs"] == "failed"
    staff = lab.ask("--user", "bob", "job", user="root")
    assert staff["findings"][0]["fix"] == [f"scontrol release {job}"]


@pytest.mark.parametrize("closed, reopened", [
    ("AllowAccounts=course", "AllowAccounts=ALL"), ("AllowGroups=bob", "AllowGroups=ALL"),
    ("AllowQos=strict", "AllowQos=ALL"), ("State=DRAIN", "State=UP"), ("QOS=strict", "QOS="),
])
def test_a_partition_that_is_closed_to_the_job_is_not_offered(lab, closed, reopened):
    job = lab.scenario("partition-time-limit")
    lab.sh(f"scontrol update PartitionName=cpu {closed}", user="root")
    try:
        assert finding_of(lab, job)[0]["fix"] == [f"scontrol update JobId={job} TimeLimit=00:30:00"]
    finally:
        lab.sh(f"scontrol update PartitionName=cpu {reopened}", user="root")


def test_answers_use_the_live_partitions(lab):
    lab.clear()
    text = lab.ask("¿cuánto tiempo puede durar un trabajo?")["answers"][0]["text"]
    assert re.search(r"debug\* +30 min", text) and re.search(r"gpu +2 días +4 h", text)
    reply = lab.ask("how do I request a GPU")
    assert "--partition=gpu\n#SBATCH --gres=gpu:l40s:1" in reply["answers"][0]["text"]
    assert "default-partition-no-gpu" in reply["codes"]
    table = lab.hpchelp("doctor", "partitions").stdout
    assert re.search(r"cpu +24 h .* 8 CPUs", table) and re.search("legacy .*DOWN", table)
    assert max(map(len, table.splitlines())) <= 80
