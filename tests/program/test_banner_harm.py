"""The banner never harms a login. Dead mounts and real daemons are in tests/cluster."""

import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from login import NO_QUOTA, Login, wait_until
from product import BUILD, run

BANNER = [str(BUILD / "bin/hpchelp"), "banner"]


@pytest.fixture
def user(tmp_path):
    login = Login(tmp_path)
    login.stuck()
    return login


def environment(user):
    return {name: str(value) for name, value in user.env.items()}


@pytest.mark.content  # LeakSanitizer does not run under strace
def test_a_fresh_cache_starts_nothing_and_touches_nothing_that_may_hang(user):
    user.site("language: en")
    shown = user.banner()
    trace = user.folder / "trace"
    done = run([shutil.which("strace"), "-f", "-o", trace, *BANNER], env=environment(user))
    assert done.stdout == shown != ""
    calls = trace.read_text().split("\n", 1)[1]
    assert not re.search(r"\b(clone3?|v?fork|execve|socket)\(|read\(0,", calls)
    paths = re.findall(r'^\d+ +(?!read\(|write\()\w+\([^"\n]*"(/[^"]*)"', calls, re.M)
    assert str(user.folder / "conf") in paths
    assert not [path for path in paths
                if path.startswith(str(user.home)) or re.search(r"\.db$|passwd|nsswitch", path)]


@pytest.mark.content
def test_200_logins_cause_one_refresh_with_no_cache_and_with_a_stale_one(user):
    user.settings("banner_deadline = 150 ms")
    for refreshes in (1, 2):
        gate, opener = os.pipe()
        logins = [subprocess.Popen(["/bin/sh", "-c", 'read go; exec "$@"', "sh", *BANNER],
                                   env=environment(user), stdin=gate, stdout=subprocess.DEVNULL,
                                   stderr=subprocess.PIPE) for _ in range(200)]
        os.close(gate)
        os.close(opener)
        assert {(login.communicate()[1], login.returncode) for login in logins} == {(b"", 0)}
        wait_until(lambda: len(user.calls("squeue")) >= refreshes and "Job 7" in user.banner()
                   and json.loads(user.facts().read_text())["is_complete"])
        assert len(user.calls("squeue")) == len(user.calls("sacct")) == refreshes
        user.age()


def test_a_slow_refresh_finishes_detached_and_holds_no_descriptor(user):
    gate = user.folder / "gate"
    user.tools(sacct=f"until [ -e {gate} ]; do sleep 0.1; done")
    user.settings("banner_deadline = 150 ms")
    ours, theirs = os.pipe()
    user.banner(pass_fds=[theirs])
    os.close(theirs)
    assert os.read(ours, 1) == b""
    os.close(ours)
    wait_until(lambda: "Job 7" in user.banner())
    assert user.ask("banner")["statuses"]["accounting"] == "timeout"
    gate.touch()
    wait_until(lambda: user.ask("banner")["statuses"].get("accounting") == "ok")
    assert len(user.calls("squeue")) == 1


def test_a_refresh_has_a_deadline_and_old_facts_show_their_age_then_expire(user):
    assert "ago" not in user.banner()
    user.tools(squeue=f"echo $$ >{user.folder}/pid; exec sleep 600")
    user.settings("banner_refresh_deadline = 2 s")
    user.age(3 * 3600)
    assert "release it. (Checked 3 h ago.) → hpchelp job 7" in user.banner()
    assert not Path("/proc", (user.folder / "pid").read_text().strip()).exists()
    assert user.ask("banner")["statuses"]["jobs"] == "timeout" and len(user.calls("squeue")) == 2
    user.tools(squeue="exit 1")
    user.age(22 * 3600)
    assert user.banner() == ""


def test_the_cache_is_private_whatever_the_umask(user):
    user.banner(preexec_fn=lambda: os.umask(0))
    assert user.cache.stat().st_mode & 0o777 == 0o700
    assert {path.stat().st_mode & 0o777 for path in user.cache.glob("*.[fs][at]*")} == {0o600}


@pytest.mark.parametrize("plant", ["link", "open folder", "file", "foreign"])
def test_a_planted_folder_is_not_used(user, plant):
    user.banner()
    wait_until(lambda: "visits.cluster = 1 3 0" not in user.state.read_text())
    user.notices("en = Down.")
    victim = user.cache
    if plant in ("link", "file"):
        victim = user.cache.rename(user.folder / "victim")
        user.cache.symlink_to(victim) if plant == "link" else user.cache.touch()
    elif plant == "open folder":
        user.cache.chmod(0o777)
    elif os.getuid() == 0:
        os.chown(user.cache, 61002, -1)
    else:
        pytest.skip("only root can give a folder away")
    before = {path: path.read_bytes() for path in victim.iterdir()}
    assert user.banner() == "! Notice: Down. → hpchelp doctor\n"
    assert {path: path.read_bytes() for path in victim.iterdir()} == before
    assert len(user.calls("squeue")) == 1


@pytest.mark.parametrize("plant", [os.symlink, lambda _, path: os.mkfifo(path)],
                         ids=["link", "fifo"])
def test_planted_files_are_replaced(user, plant):
    shown = user.banner()
    victim = user.folder / "victim"
    victim.write_text("precious")
    for path in list(user.cache.iterdir()):
        path.unlink()
        plant(victim, path)
    assert user.banner() == shown and victim.read_text() == "precious"


@pytest.mark.parametrize("spoil", [
    lambda text: text[:len(text) // 2],
    lambda text: b"",
    lambda text: b"\0" * len(text),
    lambda text: text.replace(b'"format":1', b'"format":2'),
    lambda text: text.replace(b'"key":"', b'"key":"other').replace(b"train", b"foreign"),
    lambda text: text.replace(b'"source"', b'"sauce"'),
    lambda text: text.replace(b"held-admin", b"unheard-of"),
], ids=["torn", "empty", "zeros", "newer", "foreign", "no source", "unknown code"])
def test_a_damaged_cache_is_renewed(user, spoil):
    shown = user.banner()
    user.facts().write_bytes(spoil(user.facts().read_bytes()))
    assert user.banner() == user.banner() == shown and len(user.calls("squeue")) == 2


@pytest.mark.parametrize("args", [
    ["--nonsense"], ["--format"], ["--format", "pdf"], ["--color=pink"], ["--scheduler", "lsf"],
    ["--db", "/nonexistent"], ["--db", "/dev/zero"], ["--user", "-x"], ["--diff"], ["--lang"],
    ["--replay", "/nonexistent"], ["off", "--nonsense"],
], ids=" ".join)
def test_bad_options_are_silent(user, args):
    assert user.banner(*args) == ""
    reply = user.ask("banner", *args)
    assert reply["exit"] == 0 and (reply["error"] or args[0] == "--db")


@pytest.mark.parametrize("redirection", [">&-", "<&- >&- 2>&-", ">/dev/full", "| :"])
def test_output_that_goes_nowhere(user, redirection):
    script = f'{{ "$@"; echo $? >{user.folder}/status; }} {redirection}'
    done = run(["/bin/sh", "-c", script, "sh", *BANNER], env=environment(user))
    assert (done.stderr, (user.folder / "status").read_text()) == ("", "0\n")
    assert "Job 7" in user.banner() and len(user.calls("squeue")) == 1


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_output_that_blocks_and_input_left_alone(user, options):
    user.banner()
    user.settings("", usual=NO_QUOTA)
    drain, jammed = os.pipe2(os.O_NONBLOCK)
    with pytest.raises(BlockingIOError):
        while True:
            os.write(jammed, b"x" * 4096)
    os.set_blocking(jammed, True)
    started = time.monotonic()
    with open(user.folder / "conf", "rb", buffering=0) as typed:
        user.banner(*options, stdout=jammed, stdin=typed)
        assert typed.tell() == 0 and time.monotonic() - started < 10
    os.close(drain)
    os.close(jammed)
