"""Indexes that are missing, damaged, newer or older."""

import random
import shutil
import sqlite3

import pytest

from product import BUILD, ROOT, admin, ask, build_pack, hpchelp

CORE = BUILD / "share/hpchelp/core.db"
QUESTION = ("--no-probe", "why is my job pending")


def changed(path, sql, source=CORE):
    shutil.copy(source, path)
    db = sqlite3.connect(str(path))
    db.executescript(sql)
    db.close()
    return path


def refused(path, code):
    reply = ask("--db", path, *QUESTION)
    assert (reply["exit"], reply["status"], reply["error"]["code"]) == (3, "none", code)
    assert str(path) in reply["error"]["message"]


def test_missing(tmp_path):
    refused(tmp_path / "none.db", "index-missing")
    refused(tmp_path, "index-missing")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("size", [0, 50, 4096, 1000000, -1])
def test_truncated(tmp_path, size):
    (tmp_path / "cut.db").write_bytes(CORE.read_bytes()[:size])
    refused(tmp_path / "cut.db", "index-damaged")


def test_another_kind_of_file(tmp_path):
    refused(ROOT / "LICENSE", "index-damaged")
    refused(changed(tmp_path / "other.db", "PRAGMA application_id = 1"), "index-damaged")
    refused(changed(tmp_path / "text.db", "UPDATE text SET body = '[1'"), "index-damaged")


def test_newer(tmp_path):
    refused(changed(tmp_path / "new.db", "PRAGMA user_version = 2; DROP TABLE text"), "index-newer")


def test_random_damage_never_crashes(tmp_path):
    chance = random.Random(1)
    for _ in range(12):
        content = bytearray(CORE.read_bytes())
        for _ in range(2000):
            content[chance.randrange(100, len(content))] = chance.randrange(256)
        (tmp_path / "bad.db").write_bytes(content)
        assert ask("--db", tmp_path / "bad.db", *QUESTION)["exit"] in (0, 1, 3)


def test_a_path_is_no_uri(tmp_path):
    shutil.copy(CORE, tmp_path / "a b?mode=rw#%41 é.db")
    assert ask(*QUESTION, env={"HPCHELP_DB": tmp_path / "a b?mode=rw#%41 é.db"})["exit"] == 0


def test_other_search_tables_are_rebuilt_in_memory(tmp_path):
    old = changed(
        tmp_path / "old.db", "UPDATE search_info SET version = 0; DELETE FROM search_answer"
    )
    before = old.read_bytes()
    done = hpchelp("--db", old, *QUESTION)
    assert done.stdout == hpchelp(*QUESTION).stdout and "build --from" in done.stderr
    assert old.read_bytes() == before


def test_an_upgrade_keeps_the_site_and_renews_the_core(tmp_path):
    site = build_pack(tmp_path, {"site.yaml": "name: Alpha", "scratch/en.md": "Purged on Fridays."})
    old = changed(tmp_path / "old.db", "DELETE FROM entry WHERE id = 'backups'", site)
    assert ask("--db", old, "show", "backups")["exit"] == 2
    assert admin("build", "--from", old, "-o", old).returncode == 0
    assert ask("--db", old, "show", "backups")["exit"] == 0
    assert (
        "At Alpha:\nPurged on Fridays." in ask("--db", old, "show", "scratch")["answers"][0]["text"]
    )


@pytest.mark.parametrize(
    "sample", sorted((ROOT / "tests/formats").glob("index-*.sql")), ids=lambda p: p.name
)
def test_every_released_index_format_opens(tmp_path, sample):
    db = sqlite3.connect(str(tmp_path / "old.db"))
    db.executescript(sample.read_text("utf-8"))
    db.close()
    assert admin("build", "--from", tmp_path / "old.db", "-o", tmp_path / "new.db").returncode == 0
    for name in ("old.db", "new.db"):
        reply = ask("--db", tmp_path / name, "--no-probe", "--lang=en", "book the zebra room")
        assert reply["ids"][0] == "alpha-zebra"
        assert (
            "ssh -p 2222" in reply["answers"][0]["text"] and "36 h" in reply["answers"][0]["text"]
        )
        assert ask("--db", tmp_path / name, "show", "zebra")["ids"] == ["alpha-zebra"]
        page = ask("--db", tmp_path / name, "show", "apps/okapi.md#starting")["pages"][0]
        assert "with a leaf" in page["text"]


@pytest.mark.parametrize(
    "sample", sorted((ROOT / "tests/formats").glob("pack-*")), ids=lambda p: p.name
)
def test_every_released_pack_format_builds(tmp_path, sample):
    assert admin("build", sample, "-o", tmp_path / "site.db").returncode == 0
    assert "36 h" in ask("--db", tmp_path / "site.db", "show", "zebra")["answers"][0]["text"]
