"""When `doctor ssh` and `doctor copy-back` may connect, with a stand-in for ssh."""

import os
import pty
import subprocess

import pytest

from product import BUILD, ask, build_pack, fake_tools, hpchelp, write_files

REFUSE = "echo 'ssh: connect to host far port 22: Connection refused' >&2; exit 255"


@pytest.fixture
def tools(tmp_path):
    """Gives the variables for a run in which ssh notes each connection and then does `act`."""
    def make(act=REFUSE, settings=""):
        script = f'[ "$1" = -G ] && exit; echo "$SSH_AUTH_SOCK" >> {tmp_path}/calls; {act}'
        write_files(tmp_path, {"conf": settings, "calls": ""})
        return {"PATH": fake_tools(tmp_path / "bin", ssh=script), "HOME": tmp_path,
                "HPCHELP_CONF": tmp_path / "conf", "SSH_AUTH_SOCK": "agent"}
    return make


def calls(tmp_path):
    return (tmp_path / "calls").read_text().splitlines()


@pytest.mark.parametrize("host", ["-oProxyCommand=id", "a b", "a;id", "$(id)", "u@a", "", "a\nb",
                                  "a" * 300])
def test_a_host_is_only_a_name(tools, tmp_path, host):
    reply = ask("doctor", "ssh", f"--node={host}", env=tools())
    assert (reply["exit"], reply["error"]["code"], calls(tmp_path)) == (2, "bad-value", [])


@pytest.mark.parametrize("arguments, settings, status", [
    ("doctor --node far", "", 2),
    ("doctor ssh", "", 0),
    ("doctor copy-back", "", 3),
    ("doctor ssh copy-back --node far --no-probe", "", 3),
    ("doctor ssh copy-back --node far --user someone", "", 3),
    ("doctor ssh copy-back --node far", "off = ssh, copy-back", 3),
])
def test_no_connection(tools, tmp_path, arguments, settings, status):
    assert ask(*arguments.split(), env=tools(settings=settings))["exit"] == status
    assert calls(tmp_path) == []


def test_an_answer_cannot_ask_for_one(tools, tmp_path):
    index = build_pack(tmp_path, {
        "site.yaml": "format: 1\nname: Test\nscheduler: pbs\n",
        "zebra/answer.yaml": "area: pbs\nprobes: [ssh, copy-back]\n",
        "zebra/en.md": "---\ntitle: Zebra\nphrasings: |\n  zebra\n---\nStripes.\n"})
    reply = ask("--db", index, "zebra", env={**tools(), "PBS_JOBID": "1", "PBS_O_HOST": "far"})
    assert (reply["status"], reply["ids"][0], calls(tmp_path)) == ("answered", "zebra", [])


def test_only_a_pbs_site_hears_of_copy_back(tools):
    assert "copy-back" not in hpchelp("doctor", env=tools()).stdout
    assert "doctor copy-back" in hpchelp("doctor", "--scheduler", "pbs", env=tools()).stdout


def test_only_the_hop_gets_the_agent(tools, tmp_path):
    reply = ask("doctor", "ssh", "--node", "far", env=tools())
    assert (reply["codes"], reply["exit"], calls(tmp_path)) == (["ssh-refused"], 1, [""])
    reply = ask("doctor", "copy-back", "--node", "far", env=tools())
    assert (reply["codes"], reply["exit"]) == (["copy-back-untested"], 3)
    assert calls(tmp_path) == ["agent"]


def test_unknown_is_not_fine(tools):
    arguments = "doctor", "ssh", "--node", "far"
    reply = ask(*arguments, env=tools("sleep 60", "ssh_deadline = 1 s"))
    assert (reply["statuses"], reply["codes"], reply["exit"]) == ({"ssh": "timeout"}, [], 3)
    reply = ask(*arguments)
    assert (reply["statuses"], reply["exit"]) == ({"ssh": "unavailable"}, 3)
    assert ask(*arguments, env=tools("exit 0"))["codes"] == ["ssh-failed"]


def test_progress_is_only_for_a_terminal(tools):
    arguments = ["doctor", "ssh", "--node", "far"]
    assert hpchelp(*arguments, env=tools()).stderr == ""
    screen, terminal = pty.openpty()
    subprocess.run([BUILD / "bin/hpchelp", *arguments], env=tools(), stderr=terminal,
                   stdout=subprocess.DEVNULL, timeout=60)
    os.close(terminal)
    assert b"up to 30 s" in os.read(screen, 1000)
    os.close(screen)
