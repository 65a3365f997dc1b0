"""etc/profile.d in the real shells, on a pseudo-terminal."""

import os
import shutil
import subprocess

import pytest

from login import Login
from product import BUILD, fake_tools, run

pytestmark = pytest.mark.content

SHELLS = {"bash": ("sh", "--norc", "."), "sh": ("sh", "-u", "."), "zsh": ("sh", "-f", "."),
          "tcsh": ("csh", "-f", "source"), "fish": ("fish", "--no-config", "source")}
NOTICE = "Notice: Down."


class Shell:
    def __init__(self, user, name):
        suffix, option, source = SHELLS[name]
        self.user, self.argv = user, [shutil.which(name), option]
        self.source = f"{source} {BUILD}/etc/profile.d/hpchelp.{suffix}"
        user.tools(hpchelp=f'PATH={user.folder}/bin exec {BUILD}/bin/hpchelp "$@"')
        user.notices("en = Down.")
        user.settings("banner = on\noff = all")

    def environment(self, **more):
        given = {**self.user.env, "TERM": "dumb", "LANG": "C.UTF-8", **more}
        return {name: str(value) for name, value in given.items()}

    def on_terminal(self, *args, typed="", **env):
        ours, theirs = os.openpty()
        shell = subprocess.Popen([shutil.which("timeout"), "60", shutil.which("setsid"), "-wc",
                                  *self.argv, *args], env=self.environment(**env), stdin=theirs,
                                 stdout=theirs, stderr=theirs)
        os.close(theirs)
        os.write(ours, typed.encode())
        screen = b""
        try:
            while block := os.read(ours, 4096):
                screen += block
        except OSError:
            pass
        os.close(ours)
        assert shell.wait() == 0, screen
        return screen.decode()

    def log_in(self, **env):
        return self.on_terminal("-i", typed=f"{self.source}; {self.source}; exit\n", **env)


@pytest.fixture(params=SHELLS)
def shell(request, tmp_path):
    return Shell(Login(tmp_path), request.param)


def test_a_login_gets_it_once_and_only_when_the_site_says(shell):
    assert shell.log_in().count(NOTICE) == 1
    assert shell.user.calls() == ["hpchelp banner --login"]
    shell.user.settings("")
    assert NOTICE not in shell.log_in()


def test_nothing_is_started_where_nobody_reads(shell):
    script = shell.user.folder / "script"
    script.write_text(shell.source + "\n")
    assert shell.on_terminal(script) == shell.on_terminal("-c", shell.source) == ""
    done = run([*shell.argv, "-i"], input=f"{shell.source}\n".encode(), env=shell.environment(),
               start_new_session=True)
    assert NOTICE not in done.stdout
    shell.log_in(SLURM_JOB_ID=7)
    shell.log_in(PBS_JOBID="7.head")
    (shell.user.home / ".hushlogin").touch()
    shell.log_in()
    assert shell.user.calls() == []


def test_a_missing_or_broken_program_is_silent(shell):
    alone = shutil.copy(shell.source.split()[1], shell.user.folder)
    shell.source = f"{shell.source.split()[0]} {alone}"
    screen = shell.log_in(PATH="/nonexistent")
    assert "hpchelp:" not in screen and "readlink" not in screen and NOTICE not in screen
    broken = fake_tools(shell.user.folder / "broken", hpchelp="echo no library >&2; exit 127")
    assert "no library" not in shell.log_in(PATH=broken)


@pytest.mark.parametrize("name", ["bash", "zsh", "fish"])
def test_a_linked_snippet_finds_its_installation(tmp_path, name):
    shell = Shell(Login(tmp_path), name)
    suffix, _, source = SHELLS[name]
    tree = tmp_path / "moved tree"
    shutil.copytree(BUILD / "etc/profile.d", tree / "etc/profile.d")
    fake_tools(tree / "bin", hpchelp='echo "found with $*"')
    (tmp_path / "linked").symlink_to(tree / f"etc/profile.d/hpchelp.{suffix}")
    (tmp_path / "tools").mkdir()
    (tmp_path / "tools/readlink").symlink_to(shutil.which("readlink"))
    shell.source = f"{source} {tmp_path}/linked; hpchelp a question"
    screen = shell.log_in(PATH=tmp_path / "tools")
    assert screen.count("found with banner --login") == 1 and "found with a question" in screen
