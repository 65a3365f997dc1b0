"""What the tests of installing share."""

import os
import re
import subprocess

from product import ROOT, reply_of, run

VERSION = re.search(r"^VERSION := (.*)", (ROOT / "Makefile").read_text(), re.M)[1]
PROGRAMS = ("bin/hpchelp", "bin/hpchelp-admin", "libexec/hpchelp-net")
BARE = {"PATH": "/nonexistent", "HOME": "/nonexistent"}


def command(*argv, cwd=ROOT, check=True, **options):
    """Runs a tool outside the make that runs the tests, and gives both of its streams."""
    __tracebackhide__ = True  # else a failure prints the whole environment
    env = {name: value for name, value in os.environ.items()
           if name not in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "BUILD", "PREFIX", "DESTDIR")}
    done = subprocess.run([str(word) for word in argv], cwd=cwd, stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          env={**env, **options.pop("env", {})}, timeout=1800, **options)
    assert not check or done.returncode == 0, done.stdout[-4000:]
    return done


def assert_answers(program, **env):
    """It finds its index and its translations, from any folder and with no variables."""
    env = {**BARE, **env}
    reply = reply_of(run([program, "--json", "--no-probe", "cómo cancelo un trabajo"], env=env,
                         cwd="/"))
    assert (reply["exit"], reply["lang"], reply["ids"][0]) == (0, "es", "cancel-job")
    english, french = (run([program, "--help", "--lang", lang], env=env).stdout
                       for lang in ("en", "fr"))
    assert "hpchelp job" in french and french != english


def files_under(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir())
