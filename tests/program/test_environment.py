"""`doctor environment` on real homes, with bash and ssh as the judges of what is reported."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from product import ask, fake_tools, hpchelp, run, write_files

PATH = "/usr/bin:/bin"
GUARD = "case $- in\n    *i*) ;;\n    *) return;;\nesac\n"
HOOK = """# >>> conda initialize >>>
__conda_setup="$('/opt/none/miniconda3/bin/conda' 'shell.bash' 'hook' 2> /dev/null)"
if [ $? -eq 0 ]; then
    eval "$__conda_setup"
fi
unset __conda_setup
"""
LIKE_RHEL = """if [ -f /etc/bashrc ]; then
\t. /etc/bashrc
fi
if ! [[ "$PATH" =~ "$HOME/.local/bin:$HOME/bin:" ]]
then
    PATH="$HOME/.local/bin:$HOME/bin:$PATH"
fi
if [ -d ~/.bashrc.d ]; then
\tfor rc in ~/.bashrc.d/*; do
\t\tif [ -f "$rc" ]; then . "$rc"; fi
\tdone
fi
"""


@pytest.fixture
def home(tmp_path):
    folder = tmp_path / "it's my $home"
    (folder / ".ssh").mkdir(parents=True)
    folder.chmod(0o755)
    (folder / ".ssh").chmod(0o700)
    return folder


def doctor(home, *args, **variables):
    return ask("doctor", "environment", *args,
               env={"HOME": home, "SHELL": "/bin/bash", **variables})


def bash(home, command):
    return run(["bash", "--norc", "-c", command], env={"HOME": str(home), "PATH": PATH})


def apply_fix(home, finding):
    done = bash(home, finding["fix"][0])
    assert done.returncode == 0, done.stderr


def printed(home, *options):
    return run(["bash", "--norc", *options, "-c", ". ~/.bashrc"], start_new_session=True,
               env={"HOME": str(home), "PATH": PATH}).stdout


def make_key(path):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)


@pytest.mark.parametrize("script, line", [
    ("echo Welcome\n", 1),
    ("# it's mine\nexport A=1; echo one; printf 'two\\n'\necho three # four\n", 2),
    ("echo hello 2>/dev/null\n" + GUARD + "echo later\n", 1),
    ("cat <<'END'\nreturn\nit's a banner\nEND\n", 1),
    ("[ -f ~/motd ] && cat ~/motd\n", 1),
    ('if [ -f "$HOME/absent" ]; then\n  :\nelse\n  echo none\nfi\n', 4),
    ("if [[ $- == *i* ]]; then\n  echo a\nfi\necho b\n", 4),
    ("f() {\n  return\n}\nf\n/bin/echo a \\\n  b\n", 5),
    ('a=(1 "2)" # it\'s\n 3)\nx="$(echo ")")"\n(( a < 2 ))\nuname -s\n', 5),
    ("(exit); { echo grouped; }\n", 1),
    ("true | uname\n", 1),
    (LIKE_RHEL.replace("/etc/", "/absent/") + "echo\n", 13),
])
def test_printing_is_found_and_its_fix_keeps_the_greeting(home, script, line):
    write_files(home, {".bashrc": script, "motd": "news\n"})
    greeting = printed(home, "-i")
    assert printed(home)
    (finding,) = doctor(home)["findings"]
    assert (finding["code"], finding["severity"]) == ("startup-prints", "warning")
    assert (finding["file"], finding["line"]) == (str(home / ".bashrc"), line)
    assert finding["evidence"] in script.splitlines()[line - 1]
    apply_fix(home, finding)
    assert (printed(home), printed(home, "-i")) == ("", greeting)
    assert doctor(home)["findings"] == []
    assert (home / ".bashrc.before-hpchelp").read_text() == script


@pytest.mark.parametrize("script", [
    GUARD + "echo hi", '[ -z "$PS1" ] && return\necho hi', "[[ $- != *i* ]] && return\necho hi",
    "[[ $- == *i* ]] || { return 0; }\necho hi", "if [ ! -t 1 ]; then return; fi\necho hi",
    "tty -s && echo hi", 'if [ -n "$SSH_TTY" ]; then\necho hi\nfi', "case $- in *i*) echo hi; esac",
    "shopt -q login_shell && echo hi", "f() {\necho hi\n}", "function f\n{\necho hi\n}",
    "f() ( echo hi )", "f() { echo hi; }\nf >/dev/null; x=$(f)", "echo() { :; }\necho hi",
    "echo hi >&2", ">&2 echo hi", "echo hi &>/dev/null", "echo hi 1>>~/log", "{ echo hi; } >&2",
    "if true; then echo hi; fi >/dev/null", "echo hi | grep -q x", "x=`echo hi`", "# echo hi",
    "alias hi='\necho hi\n'", 'x="\necho hi\n"', "cat >~/x <<END\necho hi\nEND",
    ": <<-'END'\n\techo hi\n\tEND", "printf -v x hi", 'echo -n "$NOTHING"', "printf '%s' \"$NO\"",
    "exec >/dev/null\necho hi", "return\necho hi", "cat ~/absent", "[ -f ~/absent ] && echo hi",
    "for x in $NOTHING; do echo hi; done", "true || echo hi", "read x < <(echo hi)",
    "false && echo hi", "[[ a < b && ( c == d ) ]] && echo hi", ": \\\necho hi",
    "f() { conda activate x; }", "alias a='conda activate x'", ". ~/venv/bin/activate",
    "(conda activate x)", "conda activate x\nconda deactivate", HOOK + "conda deactivate",
])
def test_silent_files_raise_nothing(home, script):
    write_files(home, {".bashrc": script + "\n"})
    assert printed(home) == ""
    assert doctor(home)["findings"] == []


def test_stock_files_and_login_greetings_raise_nothing(home):
    for stock in Path("/etc/skel").glob(".*"):
        if stock.is_file():
            shutil.copy(stock, home)
    for extra in ({}, {".bashrc": LIKE_RHEL, ".bash_profile": ". ~/.bashrc\necho Welcome\n"}):
        write_files(home, extra)
        assert doctor(home)["findings"] == []
        text = hpchelp("doctor", "environment", env={"HOME": home, "SHELL": "/bin/bash"}).stdout
        assert text.startswith("✓") and "could not" not in text


def test_sourced_files_and_called_functions_are_followed_but_never_run(home):
    write_files(home, {".bashrc": "touch ~/ran $(touch ~/ran)\n. ~/.bashrc\n. ~/.mine\n",
                       ".mine": "hello() {\n  echo hi\n}\nhello\n"})
    (finding,) = doctor(home)["findings"]
    assert (finding["file"], finding["line"], finding["fix"]) == (str(home / ".mine"), 2, [])
    assert not (home / "ran").exists()


def test_only_the_files_of_the_users_shell_count(home):
    write_files(home, {".bashrc": "echo a\n", ".zshenv": "echo b\n", ".zshrc": "echo c\n"})
    assert [f["evidence"] for f in doctor(home, SHELL="/bin/zsh")["findings"]] == ["echo b"]
    text = hpchelp("doctor", "environment", env={"HOME": home, "SHELL": "/bin/tcsh"}).stdout
    assert "tcsh" in text and "echo" not in text


@pytest.mark.parametrize("script", [
    "echo my token is hunter2", "echo hi # hunter2", "export X=hunter2; echo hi",
    "X=hunter2 echo hi", "echo ghp_hunter2abcdefg0123", "echo https://me:hunter2@localhost",
    "X=hunter2 conda activate x",
])
def test_secrets_are_not_quoted(home, script):
    write_files(home, {".bashrc": script + "\n"})
    reply = doctor(home, SBATCH_EXPORT="X=hunter2", SBATCH_TOKEN="hunter2")
    assert reply["findings"][0]["line"] == 1 and "hunter2" not in str(reply)


@pytest.mark.parametrize("content", [b"if then (", b'x="', b"(" * 99999, b'"$(' * 99999,
                                     b"{ " * 99999, b"#" * 600000, None], ids=range(7))
def test_a_file_that_cannot_be_understood_is_called_so(home, content):
    if content is None:
        os.mkfifo(home / ".bashrc")
    else:
        write_files(home, {".bashrc": content})
    done = hpchelp("doctor", "environment", env={"HOME": home, "SHELL": "/bin/bash"})
    assert done.stdout.startswith("?") and "could not be read" in " ".join(done.stdout.split())


@pytest.mark.parametrize("files, severity, line", [
    ({".bashrc": "module load anaconda\nconda activate ml\n"}, "warning", 2),
    ({".bash_profile": "source ~/miniforge3/bin/activate\n"}, "warning", 1),
    ({".bashrc": GUARD + "source activate ml\n"}, "info", 5),
    ({".bashrc": HOOK, ".profile": ". ~/.bashrc\n", ".condarc": "channels: [a]"}, "warning", 2),
    ({".bashrc": GUARD + HOOK, ".condarc": "a: b\nauto_activate: true\n"}, "info", 6),
])
def test_conda_is_found_and_its_fix_clears_it(home, files, severity, line):
    write_files(home, files)
    (finding,) = doctor(home)["findings"]
    assert (finding["code"], finding["severity"], finding["line"]) == (
        "startup-conda", severity, line)
    apply_fix(home, finding)
    assert doctor(home)["findings"] == []


@pytest.mark.parametrize("name, mode, code", [
    (".", 0o777, "home-permissions"), (".ssh", 0o707, "ssh-permissions"),
    (".ssh/authorized_keys", 0o666, "ssh-permissions"),
    (".ssh/config", 0o646, "ssh-config-permissions"),
    (".ssh/id_ed25519", 0o640, "ssh-key-permissions"), (".ssh/work", 0o604, "ssh-key-permissions"),
    (".ssh", 0o755, None), (".ssh/authorized_keys", 0o644, None), (".ssh/config", 0o644, None),
    (".ssh/work", 0o400, None), (".ssh/work.pub", 0o666, None),
])
def test_permissions(home, name, mode, code):
    make_key(home / ".ssh/id_ed25519")
    make_key(home / ".ssh/work")
    assert bash(home, "umask 077; cd ~/.ssh; cat work.pub >authorized_keys; >config").stderr == ""
    (home / name).chmod(mode)
    reply = doctor(home)
    assert reply["codes"] == ([code] if code else [])
    for finding in reply["findings"]:
        assert finding["file"] == str(home / name)
        assert code in ask("show", "login-refused", env={"HOME": home})["codes"]
        apply_fix(home, finding)
    assert doctor(home)["findings"] == []


def test_a_key_in_another_format_is_pointed_at(home):
    write_files(home, {".ssh/authorized_keys": "# mine\n---- BEGIN SSH2 PUBLIC KEY ----\nAAAA\n"})
    (home / ".ssh/authorized_keys").chmod(0o600)
    (finding,) = doctor(home)["findings"]
    assert (finding["code"], finding["line"], finding["evidence"]) == ("ssh-key-format", 2, None)


def test_keys_are_mentioned_only_where_they_matter(home):
    assert doctor(home)["findings"] == []
    assert ask("show", "ssh-keys", env={"HOME": home})["codes"] == ["ssh-none-authorised"]
    (finding,) = doctor(home, "--scheduler", "pbs")["findings"]
    assert (finding["code"], finding["severity"]) == ("ssh-key-missing", "info")
    apply_fix(home, finding)
    assert doctor(home, "--scheduler", "pbs")["findings"] == []

    keys = home / ".ssh/authorized_keys"
    keys.write_text("# " + keys.read_text().strip())
    (finding,) = doctor(home)["findings"]
    assert (finding["code"], finding["severity"]) == ("ssh-key-not-authorised", "info")
    apply_fix(home, finding)
    assert doctor(home)["findings"] == []


def test_variables(home):
    write_files(home, {".bashrc": GUARD + "export SBATCH_PARTITION=gpu\n"})
    variables = {"SBATCH_PARTITION": "gpu", "SALLOC_QOS": "x", "SRUN_OUTPUT": "y",
                 "SBATCH_TIME": "5", "SBATCH_EXPORT": "NONE"}
    found = doctor(home, **variables)["findings"]
    assert [(f["severity"], f["fix"], f["line"]) for f in found] == [
        ("warning", ["unset SBATCH_PARTITION"], 5), ("info", ["unset SBATCH_EXPORT"], None),
        ("info", ["unset SALLOC_QOS"], None), ("info", ["unset SRUN_OUTPUT"], None)]
    assert doctor(home, "--scheduler", "pbs", **variables)["codes"] == ["ssh-key-missing"]


def test_modules(home):
    write_files(home, {".bashrc": "export MODULEPATH=~/typo\nMODULEPATH=$MODULEPATH:/typo\n"})
    assert doctor(home, MODULEPATH="/absent")["findings"] == []
    assert doctor(home, LMOD_CMD="lmod", MODULEPATH=f"/absent:{home}")["findings"] == []
    (finding,) = doctor(home, LMOD_CMD="lmod", MODULEPATH="/absent")["findings"]
    assert (finding["code"], finding["line"]) == ("module-path", 1)


def test_an_answer_shows_its_own_findings_and_asks_no_scheduler(home):
    write_files(home, {".bashrc": "echo hi\nconda activate x\n", "conf": "off = quota\n"})
    env = {"HOME": home, "SHELL": "/bin/bash", "SBATCH_QOS": "x", "LMOD_CMD": "lmod",
           "HPCHELP_CONF": home / "conf"}
    for answer, code in [("transfer-files", "startup-prints"), ("vscode-remote", "startup-prints"),
                         ("conda-environments", "startup-conda"), ("modules", "module-path"),
                         ("directives-ignored", "variable-overrides")]:
        reply = ask("show", answer, env=env)
        reply["statuses"].pop("quota", None)
        assert (reply["codes"], reply["statuses"]) == ([code], {"environment": "ok"})


def test_the_site_can_switch_it_off(home):
    write_files(home, {".bashrc": "echo hi\n", "conf": "off = environment\n"})
    tools = fake_tools(home / "bin", scontrol='touch "$HOME/asked"')
    reply = doctor(home, HPCHELP_CONF=home / "conf", SBATCH_QOS="x", PATH=tools)
    assert (reply["findings"], reply["exit"]) == ([], 3) and not (home / "asked").exists()


def test_an_unknown_user_is_not_fine(home):
    reply = doctor(home, "--user", "hpchelp-nobody", SBATCH_QOS="x")
    assert (reply["findings"], reply["statuses"]["environment"], reply["exit"]) == ([], "failed", 3)
