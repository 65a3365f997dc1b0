"""Settings, and a scheduler that misbehaves in ways that a real one cannot be made to."""

import os
import signal
import subprocess
import time

import pytest

from product import BUILD, ask, fake_tools, hpchelp, write_files

QUESTION = "why is my job pending"


def slurm(folder, script):
    return fake_tools(folder / "bin", squeue=script, scontrol=script, sinfo=script)


def settings(folder, text):
    return write_files(folder, {"hpchelp.conf": text}) / "hpchelp.conf"


def await_true(holds):
    deadline = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    try:
        with open(f"/proc/{pid}/stat") as stat:
            return ") Z " in stat.read()
    except OSError:
        return True


@pytest.mark.parametrize(
    "script, status",
    [
        ("echo '<html>'", "failed"),
        ("head -c 9999 /dev/urandom", "failed"),
        ("yes", "failed"),
        ("echo 'error: \033[2Jboom' >&2; exit 1", "failed"),
        ("echo 'fatal: Could not establish a configuration source' >&2; exit 1", "unavailable"),
        ("sleep 100", "timeout"),
    ],
)
def test_a_bad_reply_is_plainly_unknown(tmp_path, script, status):
    deadline = "300 ms" if status == "timeout" else "30 s"
    env = {
        "PATH": slurm(tmp_path, script),
        "HPCHELP_CONF": settings(tmp_path, f"deadline = {deadline}"),
    }
    reply = ask(QUESTION, env=env)
    assert (reply["exit"], reply["findings"], reply["statuses"]["jobs"]) == (0, [], status)
    done = hpchelp("job", "7", env=env)
    assert done.returncode == 3 and "checked" in done.stdout and "\x1b" not in done.stdout


def test_ctrl_c_ends_the_probes(tmp_path):
    path = slurm(tmp_path, f"sleep 100 & echo $! >>{tmp_path}/pids; wait")
    env = {"PATH": str(path), "HPCHELP_CONF": str(settings(tmp_path, "deadline = 1 min"))}
    process = subprocess.Popen(
        [str(BUILD / "bin/hpchelp"), "job"],
        env=env,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    await_true(lambda: (tmp_path / "pids").exists() and (tmp_path / "pids").read_text())
    os.kill(process.pid, signal.SIGINT)
    assert process.wait(20) == -signal.SIGINT
    await_true(lambda: all(map(is_gone, (tmp_path / "pids").read_text().split())))


@pytest.mark.parametrize("off", ["jobs, partitions", "all"])
def test_a_probe_that_is_off_starts_nothing(tmp_path, off):
    env = {
        "PATH": slurm(tmp_path, f"touch {tmp_path}/ran"),
        "HPCHELP_CONF": settings(tmp_path, f"\ufeff# busy\r\noff = {off}\r\n"),
    }
    reply = ask(QUESTION, env=env)
    assert reply["exit"] == 0 and set(reply["statuses"].values()) == {"unavailable"}
    assert "switched off" in reply["notes"][0]
    assert ask("doctor", "jobs", env=env)["exit"] == 3
    assert not (tmp_path / "ran").exists()


def test_only_the_probes_that_an_answer_names_run(tmp_path):
    reply = ask("show", "password-change", env={"PATH": slurm(tmp_path, f"touch {tmp_path}/ran")})
    assert reply["probes"] == [] and not (tmp_path / "ran").exists()


def test_the_site_may_say_where_the_scheduler_is(tmp_path):
    conf = settings(tmp_path, f"scheduler_path = {slurm(tmp_path, 'true')}")
    assert ask("job", env={"HPCHELP_CONF": conf})["statuses"]["jobs"] == "ok"


def test_a_mistake_in_the_settings_is_reported_and_stops_nothing(tmp_path):
    conf = settings(tmp_path, "format = 1\ndedline = 1 s\noff = quotas\ndeadline = 5\n")
    done = hpchelp(QUESTION, env={"HPCHELP_CONF": conf})
    assert done.returncode == 0
    for message in (
        ":2: unknown key 'dedline'; the nearest is 'deadline'",
        ":3: unknown check",
        ":4:",
    ):
        assert message in done.stderr


def test_pbs_is_recognised_and_slurms_wrappers_are_not_pbs(tmp_path):
    pbs = fake_tools(tmp_path / "pbs", qstat="true", pbsnodes="true")
    both = fake_tools(tmp_path / "both", qstat="true", pbsnodes="true", squeue="true")
    assert "qdel" in ask("show", "cancel-job", env={"PATH": pbs})["answers"][0]["text"]
    assert "scancel" in ask("show", "cancel-job", env={"PATH": both})["answers"][0]["text"]


def test_checks_that_cannot_be_made_exit_3():
    assert (
        ask("job")["exit"] == ask("doctor", "jobs")["exit"] == ask("job", "--no-probe")["exit"] == 3
    )


@pytest.mark.parametrize("key", ["index", "scheduler_path", "notices"])
def test_a_relative_path_in_the_settings_is_not_used(tmp_path, key):
    conf = settings(tmp_path, f"{key}\u00a0=\u00a0site.db\nhistroy = off\n")
    done = hpchelp(QUESTION, env={"HPCHELP_CONF": conf})
    assert done.returncode == 0 and f":1: '{key}' must be an absolute path" in done.stderr
    assert "the nearest is 'history'" in done.stderr
