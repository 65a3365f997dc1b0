"""The banner on dead and full mounts, each in a private namespace.

Nothing frees a process that touches the dead mount, so a login that returns has not touched it.
"""

import os
import shlex
import sys
from pathlib import Path

import pytest

from login import NO_QUOTA, PATIENT, Login
from product import BUILD, run, write_files

needs_fuse = pytest.mark.skipif(not os.path.exists("/dev/fuse"), reason="this kernel has no FUSE")
FUSE = [sys.executable, Path(__file__).with_name("fuse_mount.py"), "hung"]
NOTICE = "! Notice: Down. → hpchelp doctor\n"


@pytest.fixture
def user(tmp_path):
    login = Login(tmp_path)
    login.stuck()
    login.notices("en = Down.")
    login.dead = tmp_path / "dead"
    login.dead.mkdir()
    return login


def session(user, script, dead=None):
    """Runs a script in which `banner` is a login."""
    variables = " ".join(shlex.quote(f"{name}={value}") for name, value in user.env.items())
    script = f'set -e; banner() {{ env -i {variables} {BUILD}/bin/hpchelp banner "$@"; }}\n{script}'
    done = run(["unshare", "--mount", *([*FUSE, dead] if dead else []), "sh", "-c", script])
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@needs_fuse
def test_a_hung_home_hides_no_job(user):
    user.settings("banner_refresh_deadline = 3 s", usual=PATIENT)
    first, second = session(user, "banner; echo =; banner", dead=user.home).split("=\n")
    assert first == second and first.startswith(NOTICE) and "Job 7" in first


@needs_fuse
def test_a_home_that_hangs_later_keeps_the_saved_language(user):
    user.run("lang", "es")
    spanish = user.banner()
    assert session(user, "banner", dead=user.home) == spanish
    user.age()
    assert session(user, "banner", dead=user.home) == spanish


@needs_fuse
def test_an_index_on_a_dead_mount(user):
    user.settings("banner_deadline = 2 s")
    user.env["HPCHELP_DB"] = user.dead / "site.db"
    assert session(user, "banner; banner", dead=user.dead) == NOTICE * 2


@needs_fuse
@pytest.mark.parametrize("is_linked", [False, True])
def test_notices_on_a_dead_mount(user, is_linked):
    (user.folder / "notices").unlink()
    (user.folder / "notices").symlink_to("home/../dead/notices")
    user.settings("" if is_linked else f"notices = {user.dead}/notices")
    assert session(user, "banner; banner", dead=user.dead).count("Job 7") == 2
    variables = [f"{name}={value}" for name, value in user.env.items()]
    done = run(["unshare", "--mount", *FUSE, user.dead, "env", "-i", *variables,
                BUILD / "bin/hpchelp", "job"])
    assert "Job 7" in done.stdout and "notices: no reply in time" in done.stderr


@needs_fuse
def test_tmpdir_on_a_dead_mount_gives_way_to_tmp(user):
    user.env["TMPDIR"] = user.dead / "tmp"
    usual = Path("/tmp/hpchelp-0")
    usual.mkdir(mode=0o700, exist_ok=True)
    shown = session(user, f"mount -t tmpfs -o mode=700 none {usual}; banner; ls {usual}",
                    dead=user.dead)
    assert "Job 7" in shown and ".facts" in shown


def test_a_user_database_that_hangs(user):
    os.mkfifo(user.folder / "passwd")
    user.settings("banner_deadline = 2 s\nbanner_refresh_deadline = 1 s")
    write_files(user.folder, {"nsswitch": "passwd: files\n"})
    script = f"mount --bind {user.folder}/nsswitch /etc/nsswitch.conf\n" \
             f"mount --bind {user.folder}/passwd /etc/passwd; banner; banner"
    assert session(user, script) == NOTICE * 2 and user.calls() == []


@pytest.mark.parametrize("options, fill, refreshes", [
    ("size=4k", "head -c 4096 /dev/zero >full", 1), ("nr_inodes=1", ":", 0), ("ro", ":", 0)])
def test_a_full_tmpdir_causes_no_flood(user, options, fill, refreshes):
    user.settings("banner_deadline = 10 s", usual=NO_QUOTA)
    shown = session(user, f"mount -t tmpfs -o {options} none {user.tmp}; (cd {user.tmp}; {fill})\n"
                          "banner; banner; banner")
    assert shown.count(NOTICE) == 3
    assert shown.count("Job 7") == len(user.calls("squeue")) == refreshes


def test_a_full_home_is_the_hint(user):
    user.settings("banner_scheduler = off", usual=PATIENT)
    shown = session(user, f"mount -t tmpfs -o size=4k none {user.home}\n"
                          f"head -c 4096 /dev/zero >{user.home}/big; banner")
    assert "Space: 4 kB of 4 kB (100%). → hpchelp doctor quota" in shown
