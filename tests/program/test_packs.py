"""Site packs: layers, facts, clusters and mistakes."""

import re
import socket
import unicodedata

import pytest

from product import ROOT, admin, ask, build_pack, hpchelp, write_files

OWN = """---
title: Rezervácia zebry
phrasings: |
  ako si rezervujem zebru
---
Píšte ľuďom včas.
"""


def text_of(index, answer, *options):
    reply = ask("--db", index, "--no-probe", "--user", "alice", *options, "show", answer)
    return reply["answers"][0]["text"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_pack(
        tmp_path_factory.mktemp("site"),
        {
            "site.yaml": "name: Alpha\nlanguage: sk\nbase_url: https://help.example.org/\n"
            "support: {email: help@example.org}\n",
            "scratch/en.md": "Purged on Fridays.",
            "backups/answer.yaml": "mode: replace",
            "backups/sk.md": "Zálohy nerobíme.",
            "docker/answer.yaml": "mode: hide",
            "cancel-job/en.md": "---\nphrasings: [defenestrate my wombat]\n---\n",
            "alpha-zebra/sk.md": OWN,
        },
    )


def test_a_note_comes_first(site):
    core = ask("--no-probe", "--user", "alice", "show", "scratch")["answers"][0]["text"]
    assert text_of(site, "scratch", "--lang=en").startswith("At Alpha:\nPurged on Fridays.\n")
    assert core.splitlines()[0] in text_of(site, "scratch", "--lang=en")


def test_a_sites_text_in_another_language_beats_the_core_and_is_marked(site):
    assert text_of(site, "backups", "--lang=en") == "(in Slovak)\nZálohy nerobíme.\n"
    assert text_of(site, "backups", "--lang=sk") == "Zálohy nerobíme.\n"
    assert ask("--db", site, "are my files backed up")["ids"][0] == "backups"


def test_a_hidden_answer_is_nowhere(site):
    assert ask("--db", site, "show", "docker")["exit"] == 2
    assert (
        "docker"
        not in ask("--db", site, "can I use Docker")["ids"] + ask("--db", site, "topics")["ids"]
    )
    related = ask("--no-probe", "show", "containers")["answers"][0]["related"]
    assert "docker" in related
    see_also = re.search(
        "See also: .*", hpchelp("--db", site, "--lang=en", "show", "containers").stdout
    )
    assert "docker" not in see_also.group()


def test_added_phrasings_and_answers_are_found(site):
    assert ask("--db", site, "defenestrate my wombat")["ids"][0] == "cancel-job"
    reply = ask("--db", site, "rezervácia zebry")
    assert (reply["status"], reply["ids"][0]) == ("answered", "alpha-zebra")
    assert reply["answers"][0]["url"] == "https://help.example.org/sk/alpha-zebra/"
    assert "help@example.org" in hpchelp("--db", site, "zzyzx qwrtp").stdout


@pytest.mark.parametrize("number", [0, 1, 2])
def test_the_manuals_examples_build(tmp_path, number):
    example = re.findall(
        r"```yaml\n(.*?)```", (ROOT / "docs/site-packs.md").read_text("utf-8"), re.S
    )
    index = build_pack(tmp_path, {"site.yaml": example[number]})
    if number == 0:
        assert "ssh -p 2222 alice@login.example.org" in text_of(index, "connect-ssh")
        assert "--gres=gpu:a100:1" in text_of(index, "request-gpu")
        assert "/scratch/alice" in text_of(index, "where-to-store")
    elif number == 1:
        reply = ask("--db", index, "check", "-", input=b"#!/bin/sh\n#SBATCH -t 5\nwget x\n")
        assert "example-no-downloads" in reply["codes"]
    else:
        assert "2 days" in text_of(index, "time-limit", "--cluster", "alpha")
        assert "2 days" not in text_of(index, "time-limit")
        assert "qsub" in text_of(index, "time-limit", "--cluster", "beta")
        assert ask("--db", index, "--cluster", "gamma", "topics")["exit"] == 2


def test_the_host_name_chooses_the_cluster(tmp_path):
    index = build_pack(
        tmp_path,
        {"site.yaml": f"""
name: Alpha
limits: {{max_time: 5 h, max_memory: 77 GB}}
clusters:
  - {{name: far, hosts: elsewhere, limits: {{max_time: 6 h}}}}
  - {{name: near, hosts: "{socket.gethostname()[:-1]}*", limits: {{max_time: 7 h}}}}
"""},
    )
    assert "7 h" in text_of(index, "time-limit") and "77 GB" in text_of(index, "request-memory")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode("utf-8"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1250"),
        lambda text: unicodedata.normalize("NFD", "\n" + text.replace("\n", " \n")).encode("utf-8"),
    ],
    ids=["notepad", "utf-16", "windows-1250", "decomposed and padded"],
)
def test_files_as_people_save_them(tmp_path, save):
    index = build_pack(
        tmp_path,
        {
            "Site.YML": save("name: Výpočtové ťažisko\n"),
            "alpha-zebra/SK.MD": save(OWN),
            "scratch/en.md": save("Fridays.\n"),
        },
    )
    assert text_of(index, "alpha-zebra", "--lang=sk") == "Píšte ľuďom včas.\n"
    assert text_of(index, "scratch").startswith("At Výpočtové ťažisko:\nFridays.\n")


@pytest.mark.parametrize(
    "name, content, message",
    [
        (
            "site.yaml",
            "name: A\nlogin:\n  prot: 22\n",
            "site.yaml:3: unknown key 'prot'; the nearest is 'port'",
        ),
        (
            "site.yaml",
            "name: A\nlogin: {port: many}\n",
            "site.yaml:2: 'port' must be a whole number",
        ),
        ("site.yaml", "name: A\nlogin: {port: 70000}\n", "from 1 to 65535"),
        ("site.yaml", "name: A\nlogin: {host: 'a; rm'}\n", "site.yaml:2: 'host' must be a name"),
        (
            "site.yaml",
            "name: A\nlimits:\n  max_time: 48:00\n",
            "site.yaml:3: 'max_time' must be a time",
        ),
        ("site.yaml", "name: A\nlimits: [1]\n", "site.yaml:2: 'limits' must be keys with values"),
        ("site.yaml", "name: A\npartitions:\n  - max_cpus: 2\n", "site.yaml:3: 'name' is missing"),
        ("site.yaml", "name: A\nname: B\n", "site.yaml:2: 'name' is given twice"),
        ("site.yaml", "name: A\nlogin:\n\thost: a\n", "site.yaml:3: not valid YAML"),
        ("site.yaml", "name: A\n---\nlanguage: es\n", "a second YAML document"),
        (
            "site.yaml",
            "name: A\nbase_url: javascript:x\n",
            "site.yaml:2: 'base_url' must be an address",
        ),
        ("site.yaml", "name: A\nfindings: [{code: held-usr}]\n", "the nearest is 'held-user'"),
        ("site.yaml", "format: 2\nname: A\nnovel: 1\n", "needs a newer hpchelp"),
        ("site.yaml", "", "'name' is missing"),
        ("site.yaml", b"\x7fELF\x02\0\0\0", "not a text file"),
        ("site.yaml", "#" * 1100000, "larger than"),
        ("scratch/answer.yaml", "\nrelated: [backup]", "answer.yaml:2: unknown answer 'backup'"),
        ("scratch/en.md", "---\ntitel: x\n---\nText", "en.md:2: unknown key 'titel'"),
        ("scratch/en.md", "---\ntitle: x\nText", "en.md:1: the front matter is never closed"),
        ("scratch/en.md", "---\n---\n\nSee {{scrach}}", "en.md:4: unknown fact 'scrach'"),
        ("scratch/english.md", "Text", "would not be read"),
        ("scrach/en.md", "Text", "is this a note on 'scratch'?"),
        ("dockr/answer.yaml", "mode: hide", "the nearest is 'docker'"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_located_and_the_old_index_stays(tmp_path, name, content, message):
    pack = write_files(tmp_path / "pack", {"site.yaml": "name: A", name: content})
    write_files(tmp_path, {"out/site.db": "the old index"})
    done = admin("build", pack, "-o", tmp_path / "out/site.db")
    assert done.returncode == 2 and message in done.stderr
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["the old index"]


@pytest.mark.parametrize(
    "args, message",
    [
        (["build", "/nonexistent", "-o", "x.db"], "/nonexistent: No such file"),
        (["build", ROOT / "docs", "-o", "x.db"], "no site.yaml"),
        (["build", "-o", "/nonexistent/x.db"], "/nonexistent/x.db: No such file"),
        (["build", "-o", "/dev/null"], "not a regular file"),
        (["build"], "needs -o"),
        (["frobnicate"], "unknown command"),
    ],
)
def test_bad_usage(tmp_path, args, message):
    done = admin(*args, cwd=tmp_path)
    assert done.returncode == 2 and message in done.stderr and not list(tmp_path.iterdir())
