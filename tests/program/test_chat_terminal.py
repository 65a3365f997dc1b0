"""The chat's editing, signals, history and memory."""

import os
import re
import time
from pathlib import Path

import pexpect
import pytest

from chatting import Chat, shown
from product import BUILD, fake_tools, hpchelp, write_files

PASTE = ("Traceback (most recent call last):\n  File \"train.py\", line 3, in <module>\n"
         "\tmodel.cuda()\ntorch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB")
HISTORY = ".local/state/hpchelp/history"


def wait_until(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("keys", [
    f"\x1b[200~{PASTE}\x1b[201~\r", PASTE + "\n", PASTE.replace("\n", "\r") + "\r",
    PASTE.replace("\n", "\r\n") + "\r\n", "step 1: loss=0.5\n" * 3000 + PASTE + "\n",
], ids=["marked", "lf", "cr", "crlf", "long"])
def test_a_paste_is_one_message(keys):
    with Chat("--no-probe") as chat:
        chat.child.send(keys)
        assert shown(chat.reply()) == "gpu-out-of-memory"
        assert "Hello" in chat.say("hi")


def test_questions_typed_ahead_stay_apart():
    with Chat("--no-probe") as chat:
        chat.child.send("how do I cancel a job\rshow scratch\r\x04")
        assert [shown(chat.reply()), shown(chat.reply())] == ["cancel-job", "scratch"]
        chat.child.expect(pexpect.EOF)
        assert chat.child.wait() == 0


def test_editing_takes_whole_characters_without_a_locale():
    with Chat("--no-probe") as chat:
        assert chat.line_after("úlohaž\x7f ジョブが\x7f\x7f") == "úloha ジョ"
        assert shown(chat.say("ジョブをキャンセルしたい失敗\x7f\x7f")) == "cancel-job"
        assert shown(chat.say("ako zruším loha\x02\x02\x02\x02ú")) == "cancel-job"


def test_tab_completes_commands_ids_and_files(tmp_path):
    write_files(tmp_path, {"train.sh": "", "my log.txt": ""})
    with Chat("--no-probe", cwd=tmp_path) as chat:
        for keys, line in (("doc\tqu\t", "doctor quota"), ("show job-pen\t", "show job-pending"),
                           ("check tr\t", "check train.sh"),
                           ("explain my\t", 'explain "my log.txt"'),
                           ("hpchelp top\tsto\t", "hpchelp topics storage")):
            assert chat.line_after(keys) == line


def test_ctrl_c_drops_the_line_and_a_search_of_the_history():
    with Chat("--no-probe") as chat:
        chat.say("show scratch")
        for keys in ("how do I scr", "\x12scr"):
            chat.child.send(keys)
            chat.child.expect_exact("scr")
            chat.child.sendintr()
            chat.reply()
            assert shown(chat.say("show modules")) == "modules"


def test_ctrl_c_kills_a_running_probe_and_returns_to_the_prompt(tmp_path):
    pid = tmp_path / "pid"
    tools = fake_tools(tmp_path / "bin", sbatch="", squeue=f"[ -e {tmp_path}/hang ] || exit 0\n"
                       f"sleep 300 & echo $! >{pid}.new; mv {pid}.new {pid}; wait")
    write_files(tmp_path, {"conf": "deadline = 5 min\n"})
    with Chat(env={"PATH": tools, "HPCHELP_CONF": tmp_path / "conf"}) as chat:
        (tmp_path / "hang").touch()
        chat.child.send("job\r")
        wait_until(pid.exists)
        chat.child.sendintr()
        assert "Stopped." in chat.reply()
        status = Path(f"/proc/{pid.read_text().strip()}/status")
        wait_until(lambda: not status.exists() or "zombie" in status.read_text())
        (tmp_path / "hang").unlink()
        assert "no jobs" in chat.say("job")


def test_history_is_private_and_keeps_no_secret(tmp_path):
    env = {"HOME": tmp_path, "HPCHELP_HISTORY": None}
    with Chat("--no-probe", env=env) as chat:
        for line in ("show scratch", "export API_TOKEN=ab12cd34ef56gh78", "Tr0ub4dor&3",
                     "my password is hunter2x!", " show modules"):
            chat.say(line)
    assert (tmp_path / HISTORY).read_text() == "# hpchelp history 1\nshow scratch\n"
    assert (tmp_path / HISTORY).stat().st_mode & 0o777 == 0o600
    with Chat("--no-probe", env=env) as chat:
        assert shown(chat.say("\x1b[A")) == "scratch"
        chat.say("history clear")
        chat.say("history off")
        chat.say("show modules")
    with Chat("--no-probe", env=env) as chat:
        chat.say("show modules")
    assert not (tmp_path / HISTORY).exists()


@pytest.mark.parametrize("wish, setting", [("off", "on"), (None, "off")])
def test_the_user_or_the_site_switches_history_off(tmp_path, wish, setting):
    write_files(tmp_path, {"conf": f"history = {setting}\n"})
    with Chat("--no-probe", env={"HOME": tmp_path, "HPCHELP_HISTORY": wish,
                                 "HPCHELP_CONF": tmp_path / "conf"}) as chat:
        chat.say("show scratch")
    assert not (tmp_path / HISTORY).exists()


@pytest.mark.parametrize("fault", ["no folder", "no room", "link", "newer"])
def test_a_history_that_cannot_be_written_does_not_stop_the_chat(tmp_path, fault):
    other = write_files(tmp_path, {"other": "# hpchelp history 2\n"}) / "other"
    (tmp_path / HISTORY).parent.mkdir(parents=True)
    if fault in ("link", "newer"):
        (os.symlink if fault == "link" else os.link)(other, tmp_path / HISTORY)
    limit = "ulimit -f 0;" if fault == "no room" else ""
    shell = ("/bin/sh", "-c", f'{limit} exec "$0" "$@"', BUILD / "bin/hpchelp")
    with Chat("--no-probe", program=shell,
              env={"HOME": other if fault == "no folder" else tmp_path,
                   "HPCHELP_HISTORY": None}) as chat:
        replies = [chat.say("show scratch"), chat.say("show modules")]
    assert [shown(reply) for reply in replies] == ["scratch", "modules"]
    assert (chat.opening + "".join(replies)).count("cannot be saved") == 1
    assert other.read_text() == "# hpchelp history 2\n"


def test_without_a_terminal_or_an_index_there_is_no_chat():
    assert "hpchelp> " not in hpchelp("--no-probe", input=b"how do I cancel a job").stdout
    output, status = pexpect.run(f"{BUILD}/bin/hpchelp --no-probe --db /nonexistent",
                                 withexitstatus=True, env={"HOME": "/nonexistent"})
    assert status == 3 and b"/nonexistent" in output


@pytest.mark.content
def test_memory_stays_flat_over_10000_turns():
    def use():
        status = Path(f"/proc/{chat.child.pid}/status").read_text()
        return (int(re.search(r"RssAnon:\s+(\d+)", status)[1]),
                len(os.listdir(f"/proc/{chat.child.pid}/fd")))

    def talk(rounds):
        for number in rounds:
            lines = [f"why is job {1000 + number} pending", "cancel it", "2", "more", "not that",
                     "I cannot log in", "no", "yes", "¡gracias!", f"show nothing-{number}"]
            lines += ["hello", "ok", "lang", "thanks", "history"] * 2
            for line in lines:
                chat.say(line)

    with Chat("--no-probe") as chat:
        talk(range(50))
        kilobytes, files = use()
        talk(range(50, 500))
        print(f"after 1,000 turns {kilobytes} kB, after 10,000 {use()[0]} kB")
        assert use()[0] < kilobytes + 512 and use()[1] == files
