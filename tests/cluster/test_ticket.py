"""One ticket, from the user's `ticket` to the staff's `--replay` and `reply`."""

import time

import pytest

from product import ask, hpchelp

TOKEN = "hf_3f9a1c77b2e04d5f8a6b9c0d1e2f3a4b"
SCRIPT = f"""#!/bin/bash
#SBATCH --job-name=train --time=5
export HF_TOKEN={TOKEN}
echo "logging in with HF_TOKEN=$HF_TOKEN"
python3 -c 'import no_such_module'
"""
MESSAGE = "Hola, mi trabajo falla al empezar y no sé por qué"


def comparable(reply):
    return reply["exit"], reply["findings"], reply["statuses"]


def save(lab, folder, *args):
    """The user's reply, and the snapshot as staff receive it."""
    reply = lab.ask("ticket", *args, "--save", "ticket.json")
    assert reply["exit"] == 0, reply["error"]
    path = folder / "ticket.json"
    path.write_text(lab.sh("cat ticket.json"), "utf-8")
    return reply, path


def await_accounting(lab, job):
    """A very short job is at first a stub, without its command line."""
    deadline = time.monotonic() + 60
    while "FAILED|sbatch" not in lab.sh(f"sacct -nXP -j {job} -o State,SubmitLine"):
        assert time.monotonic() < deadline
        time.sleep(0.2)


def test_a_ticket_from_the_user_to_the_reply(lab, tmp_path):
    assert lab.run("sh", "-c", "cat >train.sh", input=SCRIPT.encode()).returncode == 0
    job = lab.sh("sbatch --parsable train.sh")
    await_accounting(lab, job)
    ticket, snapshot = save(lab, tmp_path, job, "--message", MESSAGE)
    text = ticket["text"]
    node = lab.sh(f"sacct -nXP -j {job} -o NodeList")
    assert ticket["lang"] == "es" and lab.sh("stat -c %a ticket.json") == "600"
    for part in (MESSAGE, job, node, "sbatch --parsable train.sh", "alice",
                 "ModuleNotFoundError: No module named 'no_such_module'"):
        assert part in text
    assert TOKEN not in text + snapshot.read_text("utf-8")

    # Staff have no scheduler, and another language.
    assert ask("--replay", snapshot, "--lang", "es")["findings"] == ticket["findings"]
    seen = ask("--replay", snapshot, "--lang", "ja")
    assert (seen["lang"], seen["codes"]) == ("ja", ticket["codes"])
    assert comparable(ask("--replay", snapshot, "job", job)) == comparable(lab.ask("job", job))

    (tmp_path / "ticket.txt").write_text(text, "utf-8")
    draft = ask("--replay", snapshot, "reply", tmp_path / "ticket.txt")
    assert draft["exit"] == 0 and "no_such_module" in draft["text"] and job in draft["text"]
    assert ticket["codes"][0] in draft["codes"]


@pytest.mark.parametrize("scenario", ["partition-time-limit", "dependency-never", "qos-max-gres",
                                      "array-task-limit", "odd-name", "gpu-nvidia"])
def test_a_snapshot_serves_other_commands(lab, tmp_path, scenario):
    job = lab.scenario(scenario)
    _, snapshot = save(lab, tmp_path)
    for command in (["job"], ["doctor"], ["doctor", "partitions"], ["why is my job pending?"],
                    ["how do I ask for a GPU?"], ["my disk quota is full"]):
        live, replayed = lab.ask(*command), ask("--replay", snapshot, *command)
        assert (replayed["codes"], replayed["statuses"]) == (live["codes"], live["statuses"])
    assert job in hpchelp("--replay", snapshot, "job", job).stdout
