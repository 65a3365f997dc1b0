"""The example packs: every fact of their guides is reached by an ordinary question."""

import csv
import functools
import re

import pytest

from product import LANGUAGES, ROOT, admin, ask

pytestmark = pytest.mark.content

SITES = ("ialab", "labic", "nscc", "marbec", "pbs")
LOCAL_NAMES = {"Kraken": "ialab", "Antuco": "ialab", "sprojects": "nscc", "Marbec-DATA": "marbec"}
HOW_LONG = "¿cuánto tiempo puede durar un trabajo?"


def rows_of(site):
    with open(ROOT / f"tests/sites/{site}.tsv", encoding="utf-8") as table:
        return list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.fixture(scope="module")
def at(tmp_path_factory):
    """Gives the options that put a question to a site."""
    @functools.lru_cache(maxsize=None)
    def options(site):
        index = tmp_path_factory.mktemp(site) / "site.db"
        assert admin("build", ROOT / "kb/sites" / site, "-o", index).returncode == 0
        return ("--no-probe", "--user", "alice", "--db", index)
    return options


@pytest.mark.parametrize("site, row", [(site, row) for site in SITES for row in rows_of(site)],
                         ids=lambda value: value if isinstance(value, str) else value["part"])
def test_a_question_reaches_the_fact(at, site, row):
    reply = ask(*at(site), "--lang", row["lang"], "--", row["question"])
    assert reply["ids"] and reply["ids"][0] in row["answer"].split(","), row["question"]
    for part in row["expect"].split(" && "):
        assert part in reply["answers"][0]["text"]


def test_all_38_ialab_questions_are_in_the_table():
    assert {row["part"] for row in rows_of("ialab")} == {str(number) for number in range(1, 39)}


@pytest.mark.parametrize("site", SITES)
def test_a_pack_is_in_all_six_languages(site):
    for english in (ROOT / "kb/sites" / site).glob("*/en.md"):
        assert {path.stem for path in english.parent.glob("*.md")} == set(LANGUAGES), english


def test_each_site_has_its_own_time_limit(at):
    def text(*options):
        reply = ask(*options, HOW_LONG)
        assert (reply["status"], reply["ids"][0]) == ("answered", "time-limit")
        return reply["answers"][0]["text"]
    assert "24 h" in text(*at("ialab")) and "2 días" not in text(*at("ialab"))
    assert re.search("l40s.*2 días", text(*at("labic"))) and "24 h" not in text(*at("labic"))
    assert not re.search(r"\d+ (h|horas?|días?|min)\b", text("--no-probe"))


@pytest.mark.parametrize("name, home", LOCAL_NAMES.items())
def test_a_local_name_belongs_to_its_pack(at, name, home):
    reply = ask(*at(home), name)
    assert reply["status"] == "answered" and name in reply["answers"][0]["text"]
    for site in SITES:
        for lang in LANGUAGES if site != home else ():
            answers = ask(*at(site), "--lang", lang, "topics")["answers"]
            assert name.lower() not in str(answers).lower()
