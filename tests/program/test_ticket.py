"""`ticket` and its --save."""

import json
import resource

import pytest

from product import ask
from ticket_cluster import ERROR, User

HEX = "3f9a1c77b2e04d5f8a6b9c0d1e2f3a4b"
KEY = "MIIEvQIBADANBgkqhkiGmadeUpForThisTestwggSjAgEAAoIBAQC7"


@pytest.fixture
def user(tmp_path):
    return User(tmp_path, site=None)


def test_it_says_which_job_which_node_and_what_error(tmp_path):
    user = User(tmp_path)
    args = "ticket", "4242", "--message", "It stops\r\nat once."
    reply = user.ask(*args)
    for part in ("To: help@example.org", "https://help.example.org/new", "It stops\nat once.",
                 "Cluster: alpha (Example Centre)", "Job: 4242 (train)", "Node: node17",
                 "Command: sbatch train.sh", "Exit code: 1", ERROR, "[job-failed]",
                 "\nHost: ", "\nDate: 2"):
        assert part in reply["text"]
    assert (reply["exit"], reply["codes"]) == (0, ["job-failed"]) and "4250" not in reply["text"]
    done = user.run(*args)
    assert done.stdout.startswith("To: ") and "Nothing was sent" in done.stderr
    assert "Nothing was sent" not in done.stdout


def test_without_an_id_it_takes_the_jobs_in_trouble_or_the_one_described(user):
    assert {f["job"] for f in user.ask("ticket")["findings"]} == {"4242", "4250"}
    reply = user.ask("ticket", "--message", "Mi trabajo 4242 falla y no sé por qué")
    assert (reply["lang"], reply["codes"]) == ("es", ["job-failed"])
    assert user.ask("ticket", "--message", "job 999 is gone")["exit"] == 0


def test_a_greeting_is_no_subject():
    text = ask("--no-probe", "ticket", "--message", "Hello,\n\nMy job is stuck.\nThanks")["text"]
    assert text.startswith("Subject: My job is stuck.\n")


def test_an_unknown_job_is_an_error(user):
    for job in ("999", "4242;id"):
        reply = user.ask("ticket", job, "--save", user.snapshot)
        assert (reply["exit"], reply["error"]["code"]) == (2, "unknown-job")
    assert not user.snapshot.exists()


def test_what_was_not_checked_is_said():
    assert "no scheduler" in ask("ticket", "7")["text"]
    reply = ask("ticket", "7", "--no-probe")
    assert "Job: 7" in reply["text"] and "Nothing was checked" in reply["text"]
    assert reply["probes"] == []


def test_no_secret_is_in_the_text_or_the_snapshot(tmp_path):
    log = (f"+ export WANDB_API_KEY={HEX}\n-----BEGIN PRIVATE KEY-----\n{KEY}\n"
           f"-----END PRIVATE KEY-----\nfatal: https://ana:sunshine@example.org/x \x1b[2Jfailed\n")
    user = User(tmp_path, log, site=None, SubmitLine="sbatch --export=DB_PASSWORD=swordfish a.sh")
    (tmp_path / "a.sh").write_text(f"#!/bin/sh\n#SBATCH --export=ALL,HF_TOKEN=hf_{HEX}\n")
    user.env.update(SBATCH_EXPORT="ALL,X=plainword", SBATCH_JOB_NAME=f"ghp_{HEX}")
    reply = user.save("4242", "--message", "mi contraseña es Verano2026!")
    everything = repr(reply) + user.snapshot.read_text("utf-8")
    for secret in (HEX, KEY, "sunshine", "swordfish", "plainword", "Verano2026"):
        assert secret not in everything
    assert "example.org/x" in reply["text"] and "\x1b" not in reply["text"]


def test_colour_codes_hide_no_secret(tmp_path):
    user = User(tmp_path, site=None, SubmitLine="sbatch a.sh --password\x1b[0m swordfish")
    reply = user.save("4242", "--message", "\x1b[1mpassword:\x1b[0m hun\x1b[31mter22\x1b[0m fails")
    everything = repr(reply) + user.snapshot.read_text("utf-8")
    assert "ter22" not in everything and "swordfish" not in everything
    assert "password: ******** fails" in reply["text"]


def test_the_mark_of_running_out_of_memory_is_not_called_a_signal(tmp_path):
    user = User(tmp_path, site=None, State="OUT_OF_MEMORY", ExitCode="0:125")
    text = user.ask("ticket", "4242")["text"]
    assert "Exit code: 0:125" in text and "Signal" not in text


def test_answers_already_read_are_kept_only_in_a_private_runtime_folder(user, tmp_path):
    runtime = tmp_path / "run"
    runtime.mkdir(0o700)
    user.env["XDG_RUNTIME_DIR"] = runtime
    for args in (["show", "disk-quota"], ["why is my job pending?"], ["show", "disk-quota"],
                 ["topics"], ["link", "time-limit"]):
        user.ask("--no-probe", *args)
    read = user.save()["text"].split("Answers already read:\n")[1].split("\n\n")[0]
    assert [line.split()[0] for line in read.splitlines()] == ["job-pending", "disk-quota"]
    assert read in ask("--replay", user.snapshot)["text"]
    runtime.chmod(0o755)
    assert "already read" not in user.ask("ticket")["text"]


def test_the_snapshot_is_private_and_replaces_only_another(user, tmp_path):
    user.save()
    user.snapshot.chmod(0o644)
    user.save()
    assert user.snapshot.stat().st_mode & 0o777 == 0o600
    script, link, dangling = tmp_path / "job.sh", tmp_path / "link", tmp_path / "dangling"
    script.write_text("mine")
    link.symlink_to(script)
    dangling.symlink_to(tmp_path / "new")
    for path in (script, link, dangling, tmp_path, tmp_path / "no/folder"):
        done = user.run("ticket", "4242", "--save", path)
        assert done.returncode == 2 and str(path) in done.stderr and ERROR in done.stdout
    assert script.read_text() == "mine" and link.is_symlink() and not (tmp_path / "new").exists()


def test_a_quota_on_an_odd_path_is_told_and_replayed(tmp_path):
    home, project = tmp_path / "my home", tmp_path / "group=a,b"
    for folder in (home, project):
        folder.mkdir()
    user = User(tmp_path, site=f"name: X\nfilesystems: [{{role: project, path: '{project}'}}]\n")
    user.env["HOME"] = home
    user.tools(quota=f"""echo 'Disk quotas for user ana (uid 1):
     Filesystem  blocks   quota   limit   grace   files   quota   limit   grace
{home} 2000* 1000 2000 0 5 0 0 0'""")
    assert f"'{home}'" in user.save()["text"]
    live, replayed = user.ask("doctor", "quota"), ask("--replay", user.snapshot, "doctor", "quota")
    assert "quota-full" in live["codes"] and replayed["findings"] == live["findings"]
    site = json.loads(user.snapshot.read_text("utf-8"))["snapshot"]["site"]
    assert site["filesystems"][0]["path"] == str(project)


def test_with_no_room_the_text_is_whole_and_no_scrap_is_left(user, tmp_path):
    def leave_no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
    home = tmp_path / "home"
    home.mkdir()
    user.env["HOME"] = home
    assert user.ask("ticket", "4242", preexec_fn=leave_no_room)["exit"] == 0
    reply = user.ask("ticket", "4242", "--save", home / "t.json", preexec_fn=leave_no_room)
    assert reply["exit"] == 2 and ERROR in reply["text"] and not list(home.iterdir())
