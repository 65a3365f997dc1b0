"""hpchelp reply, run by bob for tickets about alice's jobs."""

import json
import time

import pytest

from product import reply_of


def reply(lab, text, *args, user="bob"):
    return reply_of(lab.run("/run/lab/opt/bin/hpchelp", "--json", *args, "reply", "-", user=user,
                            input=text.encode()))


def eventually(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.fixture(scope="module")
def jobs(lab):
    """Alice's job that will never start, and a held one of bob's."""
    return lab.scenario("partition-time-limit"), lab.submit("--hold -J bobs_own", user="bob")


def test_a_named_job_is_judged_as_its_owners(lab, jobs):
    got = reply(lab, f"Hola:\n\nMi trabajo {jobs[0]} no arranca desde ayer.\n\nGracias")
    assert (got["lang"], got["codes"], got["ids"][0]) == ("es", ["partition-time-limit"],
                                                          "time-limit")
    assert f"scontrol update JobId={jobs[0]} Partition=cpu" in got["text"]
    assert "nunca" in got["text"] and "never" in got["staff"]["text"]
    assert "bob" not in json.dumps(got)


def test_without_an_id_only_the_named_users_jobs_count(lab, jobs):
    text = "Why is my job still pending?"
    got = reply(lab, text)
    assert got["status"] == "answered" and not got["findings"] and "bob" not in json.dumps(got)
    got = reply(lab, text, "--user", "alice")
    assert [finding["job"] for finding in got["findings"]] == [jobs[0]]


def test_another_persons_job_and_a_chance_number_are_left_out(lab, jobs):
    got = reply(lab, f"Why is job {jobs[0]} pending? And job {jobs[1]}? And job 987654?")
    assert [finding["job"] for finding in got["findings"]] == [jobs[0]]
    assert jobs[1] in got["notes"][0] and "knows no job" in got["notes"][1]
    assert not reply(lab, f"How do I copy {jobs[0]} files to the cluster?")["findings"]


def test_a_users_ticket_is_answered_live_and_from_its_snapshot(lab, jobs):
    saved = lab.sh("pwd") + "/ticket.json"
    written = lab.ask("ticket", jobs[0], "--message", "Prečo moja úloha stále čaká vo fronte?",
                      "--save", saved)["text"]
    for args, user in (((), "bob"), (("--replay", saved), "root")):
        got = reply(lab, written, *args, user=user)
        assert (got["lang"], got["codes"]) == ("sk", ["partition-time-limit"])
    got = reply(lab, f"Why is job {jobs[1]} pending?", "--replay", saved, user="root")
    assert got["notes"][-1] == f"Job {jobs[1]} was not checked."


def test_an_ended_job_is_explained_without_the_operators_name(lab):
    job = lab.submit(script="no_such_program", user="bob")
    lab.wait_for(job, lambda state: state.startswith("FAILED"))
    got = reply(lab, f"Bonjour, mon job {job} a échoué, pourquoi ?")
    assert (got["ids"][0], got["findings"][0]["job"]) == ("command-not-found", job)
    assert "bob" not in json.dumps(got)


def test_a_job_that_the_scheduler_hides_stays_hidden(lab, jobs):
    lab.sh("echo PrivateData=jobs >>/etc/slurm/slurm.conf; scontrol shutdown slurmctld",
           user="root")
    eventually(lambda: lab.run("pgrep", "-x", "slurmctld").returncode)
    lab.sh("/run/lab/slurm/sbin/slurmctld", user="root")
    eventually(lambda: "UP" in lab.run("scontrol", "ping").stdout)
    text = f"Why is my job {jobs[0]} still pending?"
    assert reply(lab, text, user="root")["codes"] == ["partition-time-limit"]
    got = reply(lab, text)
    assert "partition-time-limit" not in got["codes"] and "debug" not in str(got["findings"])
