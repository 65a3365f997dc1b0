"""A centre's pages in answers: found, shown beside or instead, and opened whole."""

import shlex
import shutil
import sqlite3

import pytest

import page_scoring
import scoring
from product import admin, ask, hpchelp, write_files

SITE = "https://docs.example.org/"
LONG_SCRIPT = "\n".join(["#!/bin/bash", *(f"step_{number}" for number in range(60))])
PAGES = {
    "storage/space.md": """# Storage areas
Every project has a home and a work area.

## Disk quotas
Your home has a quota of 37 GB and 100,000 files. When the disk is full, writing fails with
`Disk quota exceeded`. To see how much space you use, run:

```sh
myspace --all
```

### Grace period
You may stay above the soft limit for nine days.

## Snapshots and backups
Deleted files can be restored from the nightly backup in `.snapshots`.
""",
    "access.md": "# Logging in\nConnect with ssh to the login node, with a key or a password.\n",
    "modules.md": "# Environment modules\nLoad software with `module load`; list it with"
                  " `module avail`. Unload a module with `module purge`.\n",
    "batch.md": "# Submitting batch jobs\nSubmit a job script with `sbatch`. Run `squeue` to see"
                " the job in the queue, and cancel it with `scancel`.\n",
    "apps/zebrafit.md": "# Zebrafit\nZebrafit fits stripes. Start it with `zfit --input FILE`,"
                        " where `{{user}}` and `{{partitions}}` are its own fields."
                        " \x1b[2J\x1b]0;x\x07\n",
    "apps/long story.md": "# Quokkasim\n" + "".join(
        f"Remark {number} on quokkasim.\n\n" for number in range(80)) + "Plot with qplot.\n",
    "apps/wombat.md": f"# Wombatron\nUse this script:\n\n```sh\n{LONG_SCRIPT}\n```\n",
    "apps/wall.md": "# Numbatix\n" + "Numbatix digs and digs. " * 400,
    "rules.md": """# House rules
Be fair to others.

## Cryptocurrency mining
Cryptocurrency mining is forbidden, and closes the account at once.

## Citing us
Thank the centre in every publication.
""",
}


def build(folder, pages, *options):
    done = admin("build", "--docs", write_files(folder / "docs", pages), *options,
                 "-o", folder / "site.db")
    assert done.returncode == 0, done.stderr
    return folder / "site.db"


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return build(tmp_path_factory.mktemp("pages"), PAGES, "--docs-lang", "en", "--docs-url", SITE)


def reply_to(index, *words):
    return ask("--no-probe", "--db", index, *words)


def screen_of(index, *words):
    return hpchelp("--no-probe", "--db", index, *words).stdout


@pytest.mark.parametrize("question", [
    "how much room do I have left", "koľko miesta mi ešte ostáva", "me quedé sin espacio",
    "estourei a cota", "mon disque est plein", "ディスクの空き容量を確認したい"])
def test_a_question_in_any_language_finds_the_section(index, question):
    reply = reply_to(index, question)
    page = reply["pages"][0]
    assert (page["path"], page["title"]) == ("storage/space.md", "Disk quotas")
    assert page["url"].startswith(SITE) and page["url"].endswith("#disk-quotas")
    assert "myspace --all" in page["text"]
    paths = [page["path"] for page in reply["pages"]]
    assert len(set(paths)) == len(paths) <= 3


def test_the_section_follows_the_answer_with_a_command_that_opens_it(index):
    assert reply_to(index, "how do I check my disk quota")["shown"] == "answer"
    screen = screen_of(index, "how do I check my disk quota")
    assert screen.index("hpchelp show disk-quota") < screen.index("37 GB")
    *_, command, address = screen.splitlines()
    assert address.startswith(SITE)
    whole = screen_of(index, *shlex.split(command)[1:])
    assert "myspace --all" in whole and "nine days" in whole and "nightly" not in whole


def test_a_page_in_another_language_says_so(index):
    assert "Zebrafit (v angličtine)" in screen_of(index, "ako spustím zebrafit")
    assert "(in English)" not in screen_of(index, "how do I run zebrafit")


def test_an_unrelated_page_does_not_follow_an_answer(index):
    assert "documentation" not in screen_of(index, "CUDA out of memory")


@pytest.mark.parametrize("question, path", [
    ("how do I run zebrafit", "apps/zebrafit.md"),
    ("how do I submit a zebrafit job", "apps/zebrafit.md"),
    ("zebrafitを使いたい", "apps/zebrafit.md"),
    ("is cryptocurrency mining allowed", "rules.md")])
def test_local_software_and_rules_are_answered_by_their_page(index, question, path):
    reply = reply_to(index, question)
    assert (reply["status"], reply["shown"], reply["exit"]) == ("answered", "page", 0)
    assert reply["pages"][0]["path"] == path
    assert reply["ids"] == ask("--no-probe", question)["ids"]


@pytest.mark.parametrize("question", [
    "best recipe for pancakes", "who won the world cup", "¿va a llover mañana?"])
def test_what_is_off_topic_gets_no_pages(index, question):
    reply = reply_to(index, "--", question)
    assert reply["status"] != "answered" and reply["pages"] == []


def test_a_word_of_a_title_does_not_make_a_page_the_answer(index):
    assert reply_to(index, "what are the house prices in Lisbon")["status"] != "answered"


def test_a_question_is_no_query(index):
    assert reply_to(index, "--", '" OR * NEAR(')["error"] is None


def test_a_program_that_situations_mention_is_still_local(tmp_path):
    built = build(tmp_path, {**PAGES, "namd.md": "# NAMD\nLoad its module, and start `namd3`.\n"},
                  "--docs-lang", "en")
    reply = reply_to(built, "how do I run namd")
    assert (reply["shown"], reply["pages"][0]["path"]) == ("page", "namd.md")


@pytest.mark.parametrize("name, start", [
    ("quokkasim", "Remark 0"), ("wombatron", "Use this script"), ("numbatix", "Numbatix digs")])
def test_a_long_section_is_cut_to_a_screen_and_never_inside_code(index, name, start):
    screen = screen_of(index, f"how do I run {name}")
    assert start in screen and "[…]" in screen and "#!/bin/bash" not in screen
    assert len(screen.splitlines()) <= 32
    whole = screen_of(index, *shlex.split(screen.splitlines()[-2])[1:])
    assert "[…]" not in whole and len(whole.splitlines()) > 60


def test_a_long_section_is_shown_from_where_it_answers(index):
    screen = screen_of(index, "quokkasim qplot")
    assert "[…]\n  Plot with qplot." in screen and "Remark 0" not in screen


def test_a_page_is_foreign_text(index):
    screen = screen_of(index, "show", "apps/zebrafit.md")
    assert "{{user}}" in screen and "{{partitions}}" in screen
    assert "\x1b" not in screen and "\x07" not in screen


@pytest.mark.parametrize("code", [
    "all: a.c\n\tcc a.c", "if x:\n    y()", 'printf "a\nb" > list'])
def test_code_that_minds_its_spaces_is_shown_as_written(tmp_path, code):
    built = build(tmp_path, {"a.md": f"# A\n1. Do:\n\n```\n{code}\n```\n"}, "--docs-lang", "en")
    assert f"\n{code}\n" in screen_of(built, "show", "a.md")


def test_show_takes_a_path_or_an_address(index):
    page = reply_to(index, "show", "storage/space.md")["pages"][0]
    assert "home and a work area" in page["text"] and "nightly" in page["text"]
    for name in ("storage/space", page["url"], page["url"].rstrip("/") + "?from=mail"):
        assert reply_to(index, "show", name)["pages"] == [page]
    section = reply_to(index, "show", page["url"] + "#grace%2Dperiod")
    assert section["shown"] == "page" and section["answers"] == []
    assert section["pages"][0]["text"].strip() == "You may stay above the soft limit for nine days."


@pytest.mark.parametrize("name, nearest", [
    ("storage/spase.md", "storage/space.md"), ("rules.md#citing", "rules.md#citing-us")])
def test_show_suggests_the_nearest_name(index, name, nearest):
    reply = reply_to(index, "show", name)
    assert reply["exit"] == 2 and nearest in reply["error"]["message"]


def test_search_lists_pages(index):
    screen = screen_of(index, "search", "quota")
    assert "disk-quota" in screen and "hpchelp show 'storage/space.md#disk-quotas'" in screen
    assert reply_to(index, "search", "zebrafit")["exit"] == 0


def test_search_lists_a_local_page_before_the_answers(index):
    assert "Zebrafit" in screen_of(index, "search", "zebrafit", "job").splitlines()[1]
    screen = screen_of(index, "search", "disk", "quota")
    assert screen.index("disk-quota ") < screen.index("storage/space.md")


def test_a_program_is_found_without_its_version_and_a_copied_page_once(tmp_path):
    page = "# Okapifold2\nLoad its module, and start `ofold`.\n"
    built = build(tmp_path, {**PAGES, "apps/o.md": page, "biology/o.md": page}, "--docs-lang", "en")
    reply = reply_to(built, "how do I run okapifold")
    paths = [page["path"] for page in reply["pages"]]
    assert reply["shown"] == "page" and paths[0] == "apps/o.md" and "biology/o.md" not in paths


def test_of_a_page_and_its_translations_the_readers_is_given(tmp_path):
    translated = build(tmp_path, {
        "en/zebrafit.md": "# Zebrafit\nStart it with zfit.\n",
        "es/zebrafit.md": "# Zebrafit\nSe inicia con zfit.\n",
        "en/access.md": PAGES["access.md"],
        "es/access.md": "# Acceso\nConéctate por ssh al nodo de acceso.\n",
    }, "--docs-lang", "es")
    for lang, given in (("es", "es"), ("en", "en"), ("sk", "en")):
        pages = reply_to(translated, "--lang", lang, "zebrafit")["pages"]
        assert [page["path"] for page in pages] == [f"{given}/zebrafit.md"]


def test_pages_outlive_their_search_tables(index, tmp_path):
    old = shutil.copy(index, tmp_path / "old.db")
    with sqlite3.connect(old) as db:
        db.execute("UPDATE search_info SET version = 0")
        db.execute("DROP TABLE search_page_term")
    assert admin("build", "--from", old, "-o", tmp_path / "new.db").returncode == 0
    expected = reply_to(index, "my disk is full")["pages"]
    assert expected
    for other in (old, tmp_path / "new.db"):
        assert reply_to(other, "my disk is full")["pages"] == expected


@pytest.mark.parametrize("damage", [
    "UPDATE section SET body = '['", "UPDATE search_page SET sections = 2000000000"])
def test_damaged_pages_make_the_index_unusable(index, tmp_path, damage):
    damaged = shutil.copy(index, tmp_path / "damaged.db")
    with sqlite3.connect(damaged) as db:
        db.execute(damage)
    assert reply_to(damaged, "how do I run zebrafit")["exit"] == 3


@pytest.mark.content
def test_real_sites_are_searched_well_and_leave_the_answers_alone(tmp_path):
    if not page_scoring.CORPORA.is_dir():
        pytest.skip(f"there is no {page_scoring.CORPORA}")
    outcomes = page_scoring.outcomes_of(page_scoring.CORPORA, tmp_path)
    assert page_scoring.percent_right(outcomes, True, 1) >= 65
    assert page_scoring.percent_right(outcomes, True, 3) >= 85
    assert page_scoring.percent_right(outcomes, False, 3) >= 80
    largest = max(tmp_path.glob("*.db"), key=lambda path: path.stat().st_size)
    for row in page_scoring.rows_of(scoring.TABLES / "everyday.tune.tsv"):
        alone = ask("--no-probe", "--", row["question"])
        reply = reply_to(largest, "--", row["question"])
        assert reply["ids"] == alone["ids"]
        assert reply["status"] == "answered" or alone["status"] != "answered"
