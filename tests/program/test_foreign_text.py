"""Escapes and shell syntax in other people's text reach no terminal, and no fix unquoted."""

import json
import os
import re
import shutil
import subprocess

import pytest

from chatting import Chat
from login import Login
from product import admin, build_pack, fake_tools, write_files
from web_server import redirect, serving

ESCAPES = "zq\x1b]0;title\x07\x1b[2J\x1bP\x08\x7f\x9b2J\x9d\u202e\u2066zq"
SYNTAX = "zq;evil $(evil) `evil` (evil) \\';evil;' \";evil;\" !! * {a,b}&evil|evil #"
UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
SHELLS = {"sh": [], "bash": [], "zsh": ["-f"], "tcsh": ["-f"], "fish": ["--no-config"]}
STAND_INS = "evil sbatch scontrol scancel mkdir chmod sed du sort tail ssh ssh-keygen".split()


def victim(folder, text):
    """A user whose jobs, home, files, mail, pages and notices all hold `text`."""
    user = Login(folder)
    user.work = write_files(folder / text, {
        "slurm-8.out": f"ModuleNotFoundError: No module named '{text}'\n",
        "slurm-9.out": f"{text}\n",
        f"{text}.sh": f"#!/bin/bash\r\n#SBATCH --mem=4 G\r\n# {text}\r\necho\r\n",
        "job.sh": f"#!/bin/bash\n#SBATCH -o 'zq;evil &evil|evil #/out'\n"
                  f"#SBATCH --tme=1\n# {text[-12:]}\n#SBATCH --{text}\necho\n",
        "mail": f"From: {text} <a@example.org>\nSubject: Disk quota exceeded {text}\n\n"
                f"Disk quota exceeded. See job 8.\n\nOSError: Disk quota exceeded: '{text}'\n"
                + "Thank you.\n" * 40,
        ".ssh/id_ed25519": "", ".ssh/authorized_keys": "", ".bashrc": f"echo '{text}'\n",
        "gaps": "hpchelp-gap/1 " + json.dumps({"kind": "none", "lang": "en", "question": text}),
        f"docs/{text}.md": f"# Zebras {text}\n\nFeed zebras &#27;&#x202e; {text}\n\n"
                           f"```\n{text}\n```\n\n[a](https://example.org/&#27;)\n"
                           + "\nHay.\n" * 90,
        f"docs/{text}.rst": f".. include:: {text}\n" + "\n" * 400,
        f"good{text}/site.yaml": "name: X\n",
        f"bad/{text}/answer.yaml": "", "bad/site.yaml": f"name: X\n{json.dumps(text)}: 1\n",
    })
    user.work.chmod(0o777)
    user.env["HOME"] = user.work
    common = {"WorkDir": str(user.work), "JobName": text, "UID": os.getuid(), "ElapsedRaw": 60,
              "AllocTRES": "cpu=1,mem=1024M,node=1", "TimelimitRaw": 1}
    user.queue("7", Reason="JobHeldUser", Name=text, Partition=text, Account=text)
    user.queue("6", Reason=text, Name=text)
    user.ended("8", **common)
    user.ended("9", "NODE_FAIL", **common, SubmitLine=f"sbatch -J {text[:7]} job.sh")
    user.ended("10", **common, ExitCode="0:53", SubmitLine="sbatch -o gone/out a.sh")
    user.notices(f"[notice]\nexplains = all\nen = Down {text}\n" + "# padding\n" * 90)
    return user


@pytest.fixture(scope="module")
def escaped(tmp_path_factory):
    user = victim(tmp_path_factory.mktemp("escapes"), ESCAPES)
    pack = write_files(user.folder / "pack", {"site.yaml": "name: X\n"})
    user.env["HPCHELP_DB"] = user.work / "site.db"
    done = admin("build", pack, "--docs", user.work / "docs", "--docs-lang", "en", "--docs-url",
                 "https://docs.example.org/", "-o", user.env["HPCHELP_DB"])
    assert done.returncode == 0 and not UNSAFE.search(done.stdout + done.stderr)
    assert user.run("ticket", "8", "--save", user.work / "snapshot").returncode == 0
    stored = (user.work / "snapshot").read_text("utf-8")
    write_files(user.work, {"snapshot": stored.replace("zq", json.dumps(ESCAPES)[1:-1])})
    return user


def texts_of(value):
    if isinstance(value, (list, dict)):
        return "\n".join(map(texts_of, value.values() if isinstance(value, dict) else value))
    return str(value)


@pytest.mark.parametrize("args", [
    ["why is my job pending"], ["feed zebras"], ["search", "zebras"], ["show", f"{ESCAPES}.md"],
    ["job"], ["job", "6"], ["job", "8"], ["doctor"], ["check", f"{ESCAPES}.sh", "job.sh"],
    ["check", "--diff", f"{ESCAPES}.sh", "job.sh"], ["explain", "slurm-8.out"],
    ["explain", f"{ESCAPES}.gone"], ["banner"], ["banner", "--format", "markdown"],
    ["ticket", "8", "--message", ESCAPES], ["reply", "mail"], ["--replay", "snapshot"],
    ["--replay", "snapshot", "job", "8"], ["--lang", ESCAPES, "topics"], ["show", ESCAPES],
    *(["link", "--full", "--format", form, "feed zebras"] for form in ("text", "markdown", "html")),
], ids=lambda args: ascii(" ".join(args))[:40])
def test_no_escape_is_printed(escaped, args):
    done = escaped.run(*args, cwd=escaped.work)
    shown = done.stdout + done.stderr
    assert "zq" in shown and not UNSAFE.search(shown.replace("\r\n", "\n")), ascii(shown)
    reply = texts_of(json.loads(escaped.run("--json", *args, cwd=escaped.work).stdout))
    assert not UNSAFE.search(reply.replace("\r\n", "\n")), ascii(reply)


@pytest.mark.parametrize("args", [
    ["build", "bad", "-o", ESCAPES], ["build", "--from", ESCAPES, "-o", "x"], ["lint", "bad"],
    ["init", "--no-probe", f"new{ESCAPES}"], ["gaps", "gaps"], ["gaps", ESCAPES], [ESCAPES],
    [f"--{ESCAPES}"], ["diff", "site.db", "../plain/site.db"], ["notices", "../notices"],
    ["export", "-o", f"web{ESCAPES}"], ["stamp", ESCAPES], ["lint", f"good{ESCAPES}"],
], ids=lambda args: ascii(" ".join(args))[:40])
def test_no_escape_is_printed_for_an_administrator(escaped, args):
    if args[0] == "diff":
        build_pack(escaped.work.parent / "plain", {"site.yaml": "name: X\n"})
    done = admin(*args, cwd=escaped.work)
    shown = done.stdout + done.stderr
    assert "zq" in shown and not UNSAFE.search(shown), ascii(shown)


def test_no_escape_is_printed_in_the_chat(escaped):
    with Chat("--color=never", env=escaped.env, cwd=escaped.work) as chat:
        for line in ("job 8", "feed zebras", "explain slurm-8.out"):
            chat.say(line)
            raw = re.sub(r"\x1b\[\?2004[hl]|\r", "", chat.child.before)
            assert "zq" in raw and not UNSAFE.search(raw), ascii(raw)


def test_a_fix_that_would_be_printed_with_another_name_is_left_out(escaped):
    reply = escaped.ask("check", f"{ESCAPES}.sh", cwd=escaped.work)
    assert reply["findings"] and not any(finding["fix"] for finding in reply["findings"])


def test_no_escape_is_printed_from_a_server(tmp_path):
    with serving({"*": redirect("ftp://zq\x1b[2J\x9b/")}) as server:
        done = admin("update", f"{server.url}/site.db", "-o", tmp_path / ESCAPES, env={})
    assert done.returncode and "zq" in done.stderr and not UNSAFE.search(done.stderr)


@pytest.fixture(scope="module")
def fixes(tmp_path_factory):
    user = victim(tmp_path_factory.mktemp("syntax"), SYNTAX)
    assert user.run("ticket", "9", "--save", user.work / "snapshot").returncode == 0
    found = set()
    for args in (["job", "9"], ["job", "10"], ["--replay", "snapshot", "job", "9"],
                 ["doctor", "environment"], ["check", f"{SYNTAX}.sh"], ["check", "job.sh"]):
        own = [fix for finding in user.ask(*args, cwd=user.work)["findings"]
               for fix in finding["fix"] if "zq" in fix]
        printed = user.run(*args, cwd=user.work).stdout
        assert own and all(fix in printed for fix in own), (args, printed)
        found.update(own)
    return sorted(found)


@pytest.mark.parametrize("shell", SHELLS)
def test_a_pasted_fix_runs_nothing_foreign(tmp_path, fixes, shell):
    calls = tmp_path / "calls"
    tools = fake_tools(tmp_path / "bin", **{
        name: f'printf "%s\\n" "RAN {name}" "$@" >>{calls}' for name in STAND_INS})
    for fix in fixes:
        calls.write_text("")
        done = subprocess.run([shutil.which(shell), *SHELLS[shell], "-c", fix], cwd=tmp_path,
                              env={"PATH": str(tools), "HOME": str(tmp_path)}, timeout=60,
                              stdin=subprocess.DEVNULL, capture_output=True)
        words = calls.read_text().splitlines()
        assert "RAN evil" not in words, fix
        if shell in ("tcsh", "fish") and fix.startswith("("):
            continue  # a subshell is Bourne syntax
        assert done.returncode == 0 and words, (fix, done.stderr)
        assert all("&evil|evil #" in word or word == "zq;evil" for word in words if "zq" in word)
