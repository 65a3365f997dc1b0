"""The log of unanswered questions, sent to a socket of the test's own, and hpchelp-admin gaps."""

import contextlib
import getpass
import json
import re
import socket
import tempfile
from pathlib import Path

import pytest

from chatting import Chat
from product import admin, ask, build_pack, fake_tools, hpchelp, write_files

UNKNOWN = "where can I park my bicycle"


class Syslog:
    def __init__(self, folder: Path, kind: int = socket.SOCK_DGRAM):
        self.path = folder / "log"
        self.socket = socket.socket(socket.AF_UNIX, kind)
        self.socket.bind(str(self.path))
        self.socket.setblocking(False)
        self.settings = folder / "hpchelp.conf"
        self.switch("gaps = on")

    def switch(self, line: str) -> None:
        self.settings.write_text(f"gaps_socket = {self.path}\n{line}\n")

    def ask(self, *args: str, **variables: object) -> dict:
        return ask("--no-probe", *args, env={"HPCHELP_CONF": self.settings, **variables})

    def lines(self) -> list[str]:
        found = []
        with contextlib.suppress(BlockingIOError):
            while True:
                found.append(self.socket.recv(65536).decode())
        return found


@pytest.fixture
def folder():
    """With a path short enough for a socket."""
    with tempfile.TemporaryDirectory(prefix="gaps-") as name:
        yield Path(name)


@pytest.fixture
def syslog(folder):
    log = Syslog(folder)
    yield log
    log.socket.close()


def line(question: str, kind: str = "none", answer: str | None = None, lang: str = "en") -> str:
    record = {"kind": kind, "lang": lang, "answer": answer, "question": question}
    return f"Mar  2 10:00:00 login1 hpchelp[7]: hpchelp-gap/1 {json.dumps(record)}\n"


def gaps(text: str, *args: object):
    return admin("gaps", *args, "-", input=text.encode())


def test_only_unanswered_questions_are_logged_and_the_user_is_told(syslog):
    assert not syslog.ask("how do I cancel a job")["notes"] and not syslog.lines()
    assert "HPCHELP_GAPS=off" in syslog.ask(UNKNOWN)["notes"][0]
    [sent] = syslog.lines()
    assert sent.startswith("<14>hpchelp: hpchelp-gap/1 {")
    assert f"1  {UNKNOWN}" in gaps(sent).stdout
    assert "HPCHELP_GAPS" in hpchelp("--help", env={"HPCHELP_CONF": syslog.settings}).stdout


@pytest.mark.parametrize("setting", ["", "gaps = off", "gaps = perhaps"])
def test_it_is_off_unless_switched_on(syslog, setting):
    syslog.switch(setting)
    assert not syslog.ask(UNKNOWN)["notes"] and not syslog.lines()


def test_a_user_can_opt_out(syslog, tmp_path):
    write_files(tmp_path, {".config/hpchelp/config": "gaps = off\n"})
    syslog.ask("lang", "en", HOME=tmp_path)
    assert not syslog.ask(UNKNOWN, HOME=tmp_path)["notes"]
    assert not syslog.ask(UNKNOWN, HPCHELP_GAPS="off")["notes"]
    assert not syslog.lines()


def test_no_name_and_no_secret_is_logged(syslog):
    name = getpass.getuser()
    syslog.ask(f"{UNKNOWN}, asks {name.upper()} (zed@example.org) of /gpfs/u/x7/bike and "
               "/home/carol/bike with password=hunter2pass\nfake line", HOME="/gpfs/u/x7")
    [sent] = syslog.lines()
    assert "bicycle" in sent and "~/bike" in sent
    assert not re.search(f"{name}|zed|x7|carol|hunter2|\n", sent, re.IGNORECASE)


def test_a_long_question_fits_one_packet(syslog):
    syslog.ask("自転車" * 1000)
    [sent] = syslog.lines()
    assert len(sent.encode()) <= 1024 and "自転車" in gaps(sent).stdout


def test_a_full_or_missing_log_costs_the_user_nothing(syslog):
    usual = ask("--no-probe", UNKNOWN)
    with contextlib.ExitStack() as stack:
        for _ in range(8):  # one sender's own buffer may fill before the daemon's queue
            filler = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
            with contextlib.suppress(BlockingIOError):
                while True:
                    filler.sendto(b"x", socket.MSG_DONTWAIT, str(syslog.path))
        assert syslog.ask(UNKNOWN) == usual
    syslog.path.unlink()
    assert syslog.ask(UNKNOWN) == usual


def test_a_daemon_that_takes_streams(folder):
    log = Syslog(folder, socket.SOCK_STREAM)
    with log.socket:
        log.socket.listen()
        log.ask(UNKNOWN)
        with log.socket.accept()[0] as connection:
            assert UNKNOWN in connection.recv(65536).decode()


def test_similar_questions_are_grouped_and_counted():
    text = "".join(map(line, [
        "how do I run alphafold", "How do I run AlphaFold?", "alphafold on this cluster",
        "is alphafold installed", "how do I run gaussian", "where can I park my bicycle",
        "bicycle parking", "量子計算機の予約", "量子計算機を予約したい"]))
    shown = gaps("unrelated\n" + text).stdout
    assert re.findall(r"^ +(\d+)  (.*)", shown, re.MULTILINE) == [
        ("4", "how do I run alphafold"), ("2", UNKNOWN), ("2", "量子計算機の予約"),
        ("1", "how do I run gaussian")]


def test_what_the_index_now_answers_is_marked_unless_that_was_rejected(tmp_path):
    index = build_pack(tmp_path, {
        "site.yaml": "name: X\n",
        "bicycles/en.md": f"---\ntitle: {UNKNOWN}\n---\nBehind the machine room.\n"})
    assert "now answered" not in gaps(line(UNKNOWN)).stdout
    assert "now answered by bicycles" in gaps(line(UNKNOWN), "--db", index).stdout
    shown = gaps(line(UNKNOWN, "rejected", "bicycles"), "--db", index).stdout
    assert "1 rejected (bicycles)" in shown and "now answered" not in shown


def test_a_question_that_an_imported_page_now_answers(tmp_path):
    write_files(tmp_path / "docs", {
        "bicycles.md": "# Where to park a bicycle\n\nYou can park your bicycle in the shed.\n",
        "tea.md": "# Tea\n\nThe samovar stands in the kitchen.\n"})
    index = tmp_path / "site.db"
    assert admin("build", "--docs", tmp_path / "docs", "--docs-lang", "en", "-o", index).stdout
    done = gaps(line(UNKNOWN) + line("how do I cancel a job"), "--db", index)
    assert done.returncode == 0
    assert done.stdout.count("now answered by bicycles.md") == 1


def test_odd_lines_are_counted_or_made_harmless():
    done = gaps(line("a \x1b[2J b") + line("cut")[:-9] + "\nhpchelp-gap/2 {}\n" +
                json.dumps({"MESSAGE": line(UNKNOWN)}) + "\n")
    assert done.returncode == 0 and "Questions: 2." in done.stdout and "\x1b" not in done.stdout
    assert "1 (damaged)" in done.stderr and "1 (a newer" in done.stderr


def test_files_and_the_journal(tmp_path):
    write_files(tmp_path, {"a": line(UNKNOWN), "b": line(UNKNOWN), "c.gz": b"\x1f\x8b\x08"})
    assert f"2  {UNKNOWN}" in admin("gaps", tmp_path / "a", tmp_path / "b").stdout
    for name in ("gone", "c.gz", "."):
        done = admin("gaps", tmp_path / name)
        assert done.returncode == 2 and str(tmp_path / name) in done.stderr
    tools = fake_tools(tmp_path / "bin", journalctl=f"cat {tmp_path}/a")
    assert f"1  {UNKNOWN}" in admin("gaps", env={"PATH": str(tools)}).stdout
    assert "No questions" in gaps("").stdout


def test_a_rejection_in_the_chat_is_logged_once_and_without_secrets(syslog):
    with Chat("--no-probe", env={"HPCHELP_CONF": syslog.settings}) as chat:
        chat.say("how do I cancel a job with scancel, X=ghp_ab12cd34ef56gh78ab12cd34ef56gh78ab12")
        assert syslog.lines() == []
        chat.say("no, that's not it")
        chat.say("none of these")
    (sent,) = syslog.lines()
    record = json.loads(sent[sent.index("{"):])
    assert (record["kind"], record["answer"]) == ("rejected", "cancel-job")
    assert "cancel a job" in record["question"] and "ab12" not in sent
