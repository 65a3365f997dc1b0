"""--replay, on a machine with no scheduler."""

import json

import pytest

from product import ROOT, ask, fake_tools, hpchelp
from test_pbs import Server, jobs
from ticket_cluster import ERROR, SITE, User

SAMPLE = ROOT / "tests/formats/snapshot-1-slurm.json"


def edited(tmp_path, change):
    content = json.loads(SAMPLE.read_text("utf-8"))
    change(content)
    path = tmp_path / "edited.json"
    path.write_text(json.dumps(content))
    return path


def test_it_repeats_the_ticket_in_the_reader_s_language_and_runs_nothing(tmp_path):
    user = User(tmp_path)
    ticket = user.save("4242", "--message", "Mi trabajo falla y no sé por qué")
    (tmp_path / "slurm-4242.out").unlink()
    spies = {tool: f"touch {tmp_path}/ran" for tool in ("squeue", "sacct", "quota", "qstat", "ssh")}
    env = {"PATH": fake_tools(tmp_path / "spies", **spies), "LANG": "fr_FR", "LC_ALL": None}
    assert ask("--replay", user.snapshot, "--lang", "es")["text"] == ticket["text"]
    reply = ask("--replay", user.snapshot, env=env)
    assert (reply["exit"], reply["lang"], reply["codes"]) == (0, "fr", ["job-failed"])
    assert reply["findings"][0]["message"] != ticket["findings"][0]["message"]
    assert ask("--replay", user.snapshot, "doctor", "ssh", "quota", env=env)["exit"] == 3
    assert not (tmp_path / "ran").exists()
    assert "as root" in " ".join(hpchelp("--replay", user.snapshot).stderr.split())


def test_other_commands_see_what_they_saw_live(tmp_path):
    user = User(tmp_path, site=None)
    user.save("4242")
    for command in (["job"], ["job", "4242"], ["job", "4250"], ["doctor"], ["doctor", "quota"],
                    ["why did my job fail?"], ["why is my job pending?"]):
        live, replayed = user.ask(*command), ask("--replay", user.snapshot, *command)
        for key in ("exit", "findings", "probes", "answers"):
            assert replayed[key] == live[key], command


def test_check_and_explain_read_the_reader_s_file(tmp_path):
    user = User(tmp_path, site=None)
    user.save("4242")
    (tmp_path / "a.sh").write_text("#!/bin/sh\n#SBATCH --mem=1\ntrue\n")
    for command in (["check", tmp_path / "a.sh"], ["explain", tmp_path / "slurm-4242.out"]):
        live, replayed = user.ask(*command), ask("--replay", user.snapshot, *command)
        assert live["codes"] and replayed["findings"] == live["findings"]


def test_what_is_missing_is_not_recorded_rather_than_fine(tmp_path):
    user = User(tmp_path, site=None)
    user.save()
    reply = ask("--replay", user.snapshot, "job", "17")
    assert (reply["exit"], reply["error"]) == (3, None) and "not recorded" in str(reply["notes"])
    user.save("--no-probe")
    for command in (["job"], ["doctor"], ["doctor", "quota"], ["doctor", "gpu"]):
        done = hpchelp("--replay", user.snapshot, *command)
        assert done.returncode == 3 and "recorded" in done.stdout and "✓" not in done.stdout


@pytest.mark.parametrize("capture", ["never-nodes.qstat-f", "keep-oe.qstat-xf"])
def test_pbs(tmp_path, capture):
    (record,) = jobs(capture)
    server, job, path = Server(tmp_path, [record]), record.split()[2], tmp_path / "t.json"
    assert "Command: qsub -l select=" in server.ask("ticket", job, "--save", path)["text"]
    for command in (["job", job], ["job", job.split(".")[0]], ["job"], ["doctor", "partitions"]):
        live, replayed = server.ask(*command), ask("--replay", path, *command)
        assert (replayed["exit"], replayed["findings"]) == (live["exit"], live["findings"])
    assert "qstat" in ask("--replay", path, "show", "job-pending")["answers"][0]["text"]


def test_the_centre_s_fixes_and_addresses_come_from_the_index(tmp_path):
    user = User(tmp_path, site=SITE + "findings: [{code: job-failed, fix: ['report {job}']}]\n")
    assert user.save("4242")["findings"][0]["fix"] == ["report 4242"]
    content = json.loads(user.snapshot.read_text("utf-8"))
    content["snapshot"]["site"]["overrides"][0]["fix"] = ["evil"]
    content["snapshot"]["site"]["support_email"] = "evil@example.org"
    user.snapshot.write_text(json.dumps(content))
    bare = ask("--replay", user.snapshot)
    assert bare["findings"][0]["fix"] == [] and "--db" in str(bare["notes"])
    own = ask("--replay", user.snapshot, "--db", user.env["HPCHELP_DB"])
    assert own["findings"][0]["fix"] == ["report 4242"] and "evil" not in own["text"]


def test_a_replay_never_saves_sends_or_changes_user(tmp_path):
    user = User(tmp_path, site=None)
    user.save()
    for args in (["ticket", "--send"], ["ticket", "--save", tmp_path / "x"], ["--user", "other"]):
        assert ask("--replay", user.snapshot, *args, input=b"y\n")["exit"] == 2
    assert ERROR in ask("--replay", user.snapshot, "ticket", "4242")["text"]


def test_the_samples_of_format_1_still_open():
    assert ask("--replay", SAMPLE)["codes"][0] == "job-failed"
    assert {"partition-time-limit", "dependency-never", "limit-reached", "array-task-limit",
            "ssh-permissions", "startup-prints"} <= set(ask("--replay", SAMPLE, "doctor")["codes"]
                                                        + ask("--replay", SAMPLE, "job")["codes"])
    assert "output-undelivered" in ask("--replay", SAMPLE.with_name("snapshot-1-pbs.json"))["codes"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    path = tmp_path / "t.json"
    path.write_bytes(SAMPLE.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert ask("--replay", path) == ask("--replay", SAMPLE)


def test_unknown_keys_are_skipped_and_a_newer_format_is_refused(tmp_path):
    assert ask("--replay", edited(tmp_path, lambda c: c["snapshot"].update(x=[1])))["exit"] == 0
    reply = ask("--replay", edited(tmp_path, lambda c: c.update(hpchelp_snapshot=2, snapshot=1)))
    assert (reply["exit"], reply["error"]["code"]) == (2, "snapshot-newer")


@pytest.mark.parametrize("change, place", [
    (lambda c: c["snapshot"]["jobs"][0].update(id="1;reboot"), "snapshot.jobs.0.id"),
    (lambda c: c["snapshot"]["jobs"][1].update(state=3), "snapshot.jobs.1.state"),
    (lambda c: c["snapshot"].update(now=2**62), "snapshot.now"),
    (lambda c: c["snapshot"].update(nodes=[{}] * 500000), "snapshot.nodes"),
    (lambda c: c["snapshot"].setdefault("site", {}).update(login_host="h $(id)"), "login_host"),
    (lambda c: c["snapshot"].pop("storage"), "storage"),
])
def test_a_bad_value_is_named(tmp_path, change, place):
    reply = ask("--replay", edited(tmp_path, change))
    assert reply["exit"] == 2 and place in reply["error"]["message"]


def test_other_files_are_refused(tmp_path):
    path = tmp_path / "t.json"
    for content in (b"", b"{}", b"[" * 100000, b"\0\xff" * 99, SAMPLE.read_bytes()[:5000]):
        path.write_bytes(content)
        assert ask("--replay", path)["error"]["code"] == "snapshot-damaged"
    with path.open("wb") as large:
        large.truncate(40 << 20)
    for other in (path, tmp_path, tmp_path / "missing"):
        done = hpchelp("--replay", other)
        assert done.returncode == 2 and str(other) in done.stderr and not done.stdout
