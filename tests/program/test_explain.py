"""hpchelp explain, and a log that is piped in or pasted."""

import gzip
import os
import sqlite3
import subprocess

import pytest

from product import BUILD, ROOT, admin, ask, build_pack, hpchelp, write_files

LOGS = ROOT / "tests/logs"
CAPTURES = ROOT / "tests/captures"
QUOTA = "OSError: [Errno 122] Disk quota exceeded\n"
KNOWN_MISSES = {
    "blind-43",  # the cause is in a line that calls itself a warning
    "DynaSim/DynaSim#181",  # healthy programs print such lines too
    "py2-1",  # an old Python looks like a mistake in the code
    "wget-retry-3",  # a later success does not cancel an error
}


def explain(text, *args):
    return ask("explain", "-", *args, input=text if isinstance(text, bytes) else text.encode())


def labelled():
    for row in (LOGS / "known/INDEX.tsv").read_text("utf-8").splitlines()[1:]:
        name, accept, _ = row.split("\t")
        yield name, accept, (LOGS / "known" / name).read_bytes()
    for file in ("threads.txt", "written.txt", "rounds.txt", "blind.txt"):
        for case in (LOGS / file).read_text("utf-8").split("\n=== ")[1:]:
            heading, text = case.split("\n", 1)
            accept, _, name = heading.partition(" ")
            yield name or accept, accept, text


def test_labelled_logs_lead_first_to_a_right_answer():
    wrong = {name for name, accept, text in labelled()
             if (explain(text)["ids"] or ["-"])[0] not in accept.split(",")}
    assert wrong == KNOWN_MISSES


@pytest.mark.parametrize("folder", ["slurm-22.05", "slurm-25.11"])
def test_the_logs_of_the_lab(folder):
    answers = {"cancelled": "job-failed", "cancelled-admin": "job-failed",
               "masked-failure": "command-not-found", "not-found": "command-not-found",
               "node-fail": "job-preempted", "out-of-memory": "out-of-memory",
               "out-of-memory-step": "out-of-memory", "segfault": "segfault",
               "timeout": "time-limit", "completed": None, "unused-memory": None}
    for name, answer in answers.items():
        reply = ask("explain", CAPTURES / folder / f"{name}.log.txt")
        assert (reply["exit"], reply["ids"]) == ((1, [answer]) if answer else (0, [])), name


def test_what_sbatch_refuses():
    answers = {
        "script-format": "bom dos empty no-shebang", "job-arrays": "array-too-large",
        "request-unsatisfiable": "gpu-in-cpu-partition memory-over-partition too-many-gpus "
                                 "too-much-memory unknown-gpu-type",
        "project-account": "invalid-account invalid-qos", "job-dependencies": "invalid-dependency",
        "choose-node": "invalid-feature", "request-gpu": "invalid-gres",
        "partitions": "invalid-partition", "node-states": "invalid-reservation",
        "request-memory": "memory-syntax memory-twice", "submit-job": "missing",
        "job-limits": "qos-cpu qos-submit-limit", "time-limit": "qos-wall time-syntax",
        "directives-ignored": "unknown-option"}
    for answer, names in answers.items():
        for name in names.split():
            reply = ask("explain", CAPTURES / f"submit/submit-{name}.txt")
            assert (reply["exit"], reply["ids"][0]) == (1, answer), name
    assert ask("explain", CAPTURES / "submit/submit-ok.txt")["findings"] == []


def test_the_line_the_cause_and_the_answer_are_shown():
    done = hpchelp("explain", "01.log", "--no-probe", cwd=LOGS / "known")
    assert done.returncode == 1
    for part in ("01.log:7", "Detected 1 oom-kill", "more memory than", "show out-of-memory"):
        assert part in done.stdout


def test_an_unknown_failure_is_quoted_and_no_answer_is_shown():
    reply = explain("Traceback (most recent call last):\n  File \"a.py\", line 1\nOops: x\n"
                    "KeyError: 'x'\ndone\n")
    finding, = reply["findings"]
    assert (finding["code"], finding["line"], finding["evidence"]) == (
        "log-unknown-failure", 4, "KeyError: 'x'")
    assert (reply["exit"], reply["shown"]) == (1, None)


def test_an_error_long_before_the_end_does_not_explain_it():
    reply = explain("sh: 1: git: not found\n" + "step\n" * 500 + "ValueError: bad shape\n")
    assert reply["codes"] == ["log-unknown-failure", "log-warning"] and reply["shown"] is None


def test_an_ignored_exception_does_not_hide_a_later_one():
    trace = "Traceback (most recent call last):\n  File \"a.py\", line 1\nValueError: x\n"
    ignored = "Exception ignored in: <function Pool.__del__>\n" + trace
    assert explain(ignored)["exit"] == 0
    assert explain(ignored + trace)["findings"][0]["line"] == 7


def test_nothing_found():
    done = hpchelp("explain", LOGS / "known/37.log")
    assert done.returncode == 0
    assert "Nothing found" in done.stdout and "harmless-warnings" in done.stdout
    assert "look at line 2" in explain("a\nError: Matrix dimensions must agree.\n")["notes"][1]


@pytest.mark.parametrize("text", [
    "ok\ncp: Débordement du quota d'espace disque\n".encode("latin-1"),
    "ok\ncp: ディスク使用量制限を超過しました\n".encode("shift_jis"),
    ("ok\r\n" + QUOTA).encode("utf-16"),
    b"ok\rcp: Disk quota exceeded\r",
    b"ok\n 1%|# | 1/9 [00:01<00:08, 1it/s]\r\x1b[1;31mDisk \x1b[0mquota exceeded\n",
    b"ok\n" + b"\0" * 100000 + QUOTA.encode(),
    b"ok\n" + QUOTA.strip().encode() + b" x" * 100000,
], ids=["latin-1", "shift-jis", "utf-16", "cr", "colour", "hole", "long"])
def test_the_form_does_not_matter(text):
    reply = explain(text)
    assert (reply["ids"], reply["findings"][0]["line"]) == (["disk-quota"], 2)


def test_large_logs(tmp_path):
    path = tmp_path / "big.log"
    text = (("x" * 999 + "\n") * 20000 + QUOTA).encode()
    path.write_bytes(text)
    for reply in ask("explain", path), explain(text):
        assert reply["findings"][0]["line"] == 20001 and "two ends" in reply["notes"][0]
    with open(path, "r+b") as file:
        file.seek(2 << 30)
        file.write(b"\njob killed: walltime 61 exceeded limit 60\n")
    reply = ask("explain", path)
    assert (reply["ids"], reply["findings"][0]["line"]) == (["time-limit"], None)


def test_bad_input(tmp_path):
    write_files(tmp_path, {"a.gz": gzip.compress(str(list(range(999))).encode())})
    for path, code in [(tmp_path / "no.log", "file"), (tmp_path, "file"),
                       (tmp_path / "a.gz", "binary-input"), ("/bin/sh", "binary-input"),
                       ("/dev/zero", "binary-input")]:
        reply = ask("explain", path)
        assert (reply["exit"], reply["error"]["code"]) == (2, code), path
        assert str(path) in reply["error"]["message"]


@pytest.mark.content
def test_a_pipe_that_floods_or_never_ends():
    with subprocess.Popen(["yes"], stdout=subprocess.PIPE) as flood:
        assert ask("explain", "-", stdin=flood.stdout)["error"]["code"] == "endless-input"
        flood.kill()
    silent, writer = os.pipe()
    reply = ask(stdin=silent)
    os.close(silent)
    os.close(writer)
    assert (reply["exit"], reply["error"]["code"]) == (2, "endless-input")


def test_a_pipe_is_a_log_or_a_question():
    log = ask(input=b"step 1\n" + QUOTA.encode())
    assert (log["exit"], log["codes"], log["findings"][0]["file"]) == (1, ["log-error"], "-")
    healthy = ask(input=(LOGS / "known/39.log").read_bytes())
    assert (healthy["exit"], healthy["ids"]) == (0, [])
    question = ask(input="¿por qué mi trabajo\nsigue pendiente?\n".encode())
    assert (question["exit"], question["lang"], question["ids"][0]) == (0, "es", "job-pending")


@pytest.mark.parametrize("name, code, evidence", [
    ("copyback.mom-log", "ssh-key-not-authorised", "Permission denied"),
    ("copyback.tracejob.user-on-node01", "ssh-key-not-authorised", "Permission denied"),
    ("copyback-bashrc.mom-log", "startup-prints", "message too long"),
    ("copyback-hostkey.mom-log", "ssh-host-key-unknown", "Host key verification"),
    ("copyback-passphrase.mom-log", "ssh-passphrase", "Permission denied"),
    ("copyback-nodir.mom-log", "copy-back-destination-missing", "No such file"),
    ("copyback-usecp-nodir.mom-log", "copy-back-destination-missing", "No such file"),
    ("copyback.mail", "log-error", "Post job file"),
])
def test_a_failed_copy_gives_its_true_cause(name, code, evidence):
    path = CAPTURES / f"mom-logs/{name}.txt"
    text = path.read_text("utf-8")
    for reply, status in (ask("explain", path), 1), (ask(text), 0):
        assert (reply["exit"], reply["codes"], reply["ids"]) == (
            status, [code], ["pbs-post-job-error"])
        finding = reply["findings"][0]
        assert evidence in finding["evidence"]
        assert evidence in text.splitlines()[finding["line"] - 1]


@pytest.mark.parametrize("name, code", [
    ("bashrc-stdout", "startup-prints"), ("dest-dir-missing", "copy-back-destination-missing"),
    ("dest-dir-unwritable", "copy-back-destination-unwritable"),
    ("hostkey-changed", "ssh-host-key-changed"), ("hostkey-unknown", "ssh-host-key-unknown"),
    ("key-not-authorised", "ssh-key-not-authorised"), ("no-key", "ssh-key-missing"),
    ("passphrase", "ssh-passphrase"),
])
def test_a_try_of_the_copy_by_hand_gives_its_cause(name, code):
    reply = ask("explain", CAPTURES / f"ssh/{name}.scp-Brvp.txt")
    assert (reply["exit"], reply["codes"]) == (1, [code])


@pytest.mark.parametrize("line, answer, words", [
    ("12/25/2026 08:56:27  M    walltime 11 exceeded limit 5", "time-limit", "time limit"),
    ("12/25/2026 08:56:27  M    mem 90112kb exceeded limit 10240kb", "out-of-memory", "memory"),
    ('scp: write remote "/home/a/out.txt": Failure', "disk-quota", "disk is full"),
    ("qsub: Unauthorized Request", "project-account", "queue cannot be used"),
])
def test_lines_from_pbs_and_scp(line, answer, words):
    reply = explain(line + "\n")
    assert (reply["exit"], reply["ids"]) == (1, [answer])
    assert words in reply["findings"][0]["message"]


def test_a_site_adds_patterns_and_hides_answers(tmp_path):
    index = build_pack(tmp_path, {
        "site.yaml": "name: Test\n",
        "tape/en.md": "---\ntitle: Recall from tape\n---\nAsk for it.\n",
        "tape/patterns.txt": "# ours\ncause dmget: \\S+ is offline\n",
        "disk-quota/patterns.txt": "harmless quota exceeded on /probe\n",
        "segfault/answer.yaml": "mode: hide\n"})
    assert explain("dmget: a.nc is offline\nKilled\n", "--db", index)["ids"] == ["tape"]
    assert explain("Disk quota exceeded on /probe\n", "--db", index)["exit"] == 0
    assert explain("Segmentation fault\n", "--db", index)["codes"] == ["log-unknown-failure"]


def test_mistakes_in_patterns_are_named_with_their_lines(tmp_path):
    pack = write_files(tmp_path, {
        "site.yaml": "name: Test\n",
        "modules/patterns.txt": "after this\n\neror abc\nerror (abc\nerror .*\n"})
    done = admin("build", pack, "-o", tmp_path / "site.db")
    assert done.returncode != 0
    for part in ("patterns.txt:1: ", "patterns.txt:3: unknown role 'eror'; the nearest is 'error'",
                 "patterns.txt:4: not a valid pattern: missing closing", "patterns.txt:5: "):
        assert part in done.stderr


def test_an_index_without_patterns_borrows_those_of_the_release(tmp_path):
    index = tmp_path / "old.db"
    index.write_bytes((BUILD / "share/hpchelp/core.db").read_bytes())
    with sqlite3.connect(str(index)) as db:
        db.execute("UPDATE entry SET keys = replace(keys, '\"patterns\":', '\"other\":')")
    assert explain("Killed\n", "--db", index)["ids"] == ["out-of-memory"]
