"""What --complete offers, and Tab in the real shells."""

import shutil

import pexpect
import pytest

from login import Login
from product import BUILD, ROOT, admin, build_pack, fake_tools, hpchelp, write_files


def offers(*words, **options):
    done = hpchelp("--complete", *words, **options)
    assert (done.returncode, done.stderr) == (0, "") and "\x1b" not in done.stdout
    return [line.split("\t")[0] for line in done.stdout.splitlines()]


@pytest.fixture
def user(tmp_path):
    login = Login(tmp_path)
    login.queue("4711", "RUNNING", Name="tr\x1b[2Jain")
    return login


@pytest.mark.parametrize("typed, expected", [
    ("do", "doctor"), ("--json,--lang,es,li", "link"), ("doctor,quota,g", "gpu"),
    ("show,job-pe", "job-pending"), ("show,job-pending,", ""), ("topics,sto", "storage"),
    ("check,--d", "--diff --db"), ("job,--d", "--db"), ("check,a.sh,", ":files"),
    ("--db=", ":files"), ("--color=al", "--color=always"), ("reply,--to,j", "ja"),
    ("banner,--format,", "text markdown"), ("banner,o", "on off"), ("help,ti", "ticket"),
    ("why,is,", ""), ("--,do", ""), ("ticket,--message,", ""), ("--db,/nonexistent,show,", "")])
def test_offers(typed, expected):
    assert offers(*typed.split(",")) == expected.split()


def test_the_sites_answers_in_the_users_language(tmp_path):
    index = build_pack(tmp_path, {"site.yaml": "name: A",
                                  "job-pending/answer.yaml": "mode: hide"})
    assert offers("--db", index, "show", "job-pe") == []
    assert "trabajo" in hpchelp("--complete", "--lang=es", "show", "job-pe").stdout


def test_job_ids_cost_one_call_and_obey_the_site(user):
    assert offers("job", "", env=user.env) == ["4711"]
    assert [call.split()[0] for call in user.calls()] == ["squeue"]
    user.settings("off = jobs")
    assert offers("ticket", "", env=user.env) == [] and len(user.calls()) == 1


def test_the_admins_offers():
    assert admin("--complete", "update", "--re").stdout == "--require-checksum\t\n"
    assert admin("--complete", "build", "--re").stdout == ""
    assert admin("--complete", "build", "-o", "").stdout == ":files\n"


SHELLS = {
    "bash": (["--norc"], "source /usr/share/bash-completion/bash_completion"),
    "zsh": (["-f"], "fpath=($HOME/functions $fpath); autoload compinit; compinit -uD"),
    "fish": (["-C", "set fish_autosuggestion_enabled 0"], "true"),
}
TABS = {"hpchelp doc": "doctor", "hpchelp show job-pen": "show job-pending",
        "hpchelp check --dif": "check --diff", "hpchelp --color=al": "--color=always",
        "hpchelp check my": "check my job.sh", "hpchelp --db=my": "--db=my job.sh",
        "hpchelp job 4": "job 4711", "hpchelp-admin upd": "update",
        "hpchelp-admin build --fr": "build --from"}


@pytest.mark.content
@pytest.mark.parametrize("name", SHELLS)
def test_tab_in_a_shell(user, name):
    script = (ROOT / f"completions/hpchelp.{name}").read_text()
    write_files(user.home, {"my job.sh": "", "functions/_hpchelp": script})
    for program in ("hpchelp", "hpchelp-admin"):
        write_files(user.home, {f".local/share/bash-completion/completions/{program}": script,
                                f".config/fish/completions/{program}.fish": script,
                                ".local/share/fish/generated_completions/none": ""})
        fake_tools(user.folder / "programs", **{program: f"""
            [ "$1" = --complete ] && PATH={user.folder}/bin exec {BUILD}/bin/{program} "$@"
            echo "ran <$*>" """})
    options, setup = SHELLS[name]
    env = {**user.env, "PATH": f"{user.folder}/programs:/usr/bin:/bin", "TERM": "xterm",
           "LANG": "C.UTF-8"}
    shell = pexpect.spawn(shutil.which(name), options, cwd=user.home, encoding="utf-8", timeout=60,
                          env={key: str(value) for key, value in env.items()})
    try:
        shell.sendline(f"{setup}; hpchelp ready")
        shell.expect_exact("ran <ready>")
        for typed, expected in TABS.items():
            shell.expect_exact("\x1b[?2004h")  # it reads a line again
            shell.send(f"{typed}\t\r")
            shell.expect("ran <(.*?)>")
            assert shell.match[1] == expected
    finally:
        shell.close(force=True)
