"""hpchelp link, and the names that hpchelp show takes."""

import ctypes
import ctypes.util
import getpass
import re

import pytest
from product import ROOT, admin, ask, build_pack, fake_tools, hpchelp, write_files
from web_pack import BASE, HOSTILE_TITLE, PACK, Page


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return build_pack(tmp_path_factory.mktemp("link"), PACK)


def link(index, *args, **options):
    done = hpchelp("--db", index, "link", *args, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def rendered(markdown):
    """As cmark renders it, with raw HTML and any link let through."""
    to_html = ctypes.CDLL(ctypes.util.find_library("cmark")).cmark_markdown_to_html
    to_html.restype = ctypes.c_char_p
    source, unsafe = markdown.encode(), 1 << 17
    return to_html(source, ctypes.c_size_t(len(source)), unsafe).decode()


def test_a_link_is_the_address_and_a_command_that_works(index):
    title, address, command = link(index, "time-limit", "--lang", "es").splitlines()
    assert address == f"{BASE}/es/time-limit/"
    shown = ask("--db", index, *command[command.index("hpchelp"):].split()[1:])
    assert (shown["lang"], shown["answers"][0]["title"]) == ("es", title)


@pytest.mark.parametrize("form, expected", [
    ("text", "hpchelp show job-pending\n"),
    ("markdown", "`hpchelp show job-pending`\n"),
    ("html", "<p><code>hpchelp show job-pending</code></p>\n")])
def test_without_a_base_address_there_is_the_command_alone(form, expected):
    assert hpchelp("link", "--format", form, "job-pending").stdout == expected
    assert ask("link", f"--format={form}", "job-pending")["text"] == expected


@pytest.mark.parametrize("words, path", [
    (["old-tea"], "fr/tea"), (["partition-time-limit"], "fr/time-limit"),
    ([f"{BASE}/ja/tea/"], "ja/tea"), (["por qué mi trabajo no empieza"], "es/job-pending"),
    ("why is my job pending".split(), "en/job-pending")])
def test_any_name_or_question_gives_the_permanent_address(index, words, path):
    assert f"{BASE}/{path}/" in link(index, *words).splitlines()


@pytest.mark.parametrize("words, status", [
    (["no-such-answer"], 2), (["job-held"], 2), ([], 2), (["tea", "--format", "pdf"], 2),
    ([f"{BASE}/en/gone/"], 2), (["zebras enjoy violin sonatas"], 1)])
def test_no_link_is_guessed(index, words, status):
    reply = ask("--db", index, "link", *words)
    assert (reply["exit"], reply["text"]) == (status, None)


@pytest.mark.parametrize("form", ["text", "markdown", "html"])
def test_the_full_text_holds_nothing_of_the_operator(index, form, tmp_path):
    tools = fake_tools(tmp_path, squeue=f"touch {tmp_path}/asked", sinfo=f"touch {tmp_path}/asked")
    arguments = "--full", "--format", form, "--lang", "en"
    text = link(index, "job-pending", *arguments, env={"PATH": tools})
    assert "Fridays are busy" in text and "tiny" in text and "squeue --me" in text
    assert not (tmp_path / "asked").exists()
    text = link(index, "tea", *arguments)
    assert "/scratch/$USER" in text and getpass.getuser() not in text
    assert "/scratch/ana" in link(index, "tea", "--user", "ana", *arguments)


@pytest.mark.parametrize("form, to_html", [("html", str), ("markdown", rendered)])
def test_markup_in_content_stays_text(index, form, to_html):
    page = Page(to_html(link(index, "tea", "--full", "--format", form, "--lang", "en")))
    page.assert_harmless()
    for text in (HOSTILE_TITLE, "one (javascript:alert(3))", "[five](javascript:alert(6))", "<b>",
                 "`<script>`", "1. is no list", "Hello <user>",
                 *(f"<script>alert({n})</script>" for n in (2, 7, 8, 9, 10))):
        assert text in page.text
    assert "https://example.org/tea_time" in page.values("href")
    assert [tag for tag, _ in page.elements if tag in ("ol", "ul")] == ["ol", "ul"]


@pytest.mark.content
@pytest.mark.parametrize("lang", ["en", "ja"])
def test_markdown_and_html_say_the_same_of_every_answer(lang):
    def words(html):
        return re.sub(r"[\s|\\-]", "", Page(html).text)  # cmark has no tables

    for answer in ask("topics")["ids"]:
        markdown, html = (hpchelp("link", answer, "--full", "--format", form, "--lang", lang).stdout
                          for form in ("markdown", "html"))
        assert words(rendered(markdown)) == words(html), answer


@pytest.mark.parametrize("name, lang, answer", [
    (f"{BASE}/es/tea/", "es", "tea"), (f"{BASE}/es/tea", "es", "tea"),
    (f"<{BASE}/sk/old-tea/#top>.", "sk", "tea"), (f"{BASE}/tea/?from=mail", "fr", "tea"),
    ("file:///srv/help/ja/tea/index.html", "ja", "tea"),
    (f"{BASE}/pt/findings.html#partition-time-limit", "pt", "time-limit"),
    (f"{BASE}/en/dependency-never/", "en", "job-dependencies"), ("no-brewing", "fr", "tea")])
def test_show_takes_an_address_or_a_code(index, name, lang, answer):
    reply = ask("--db", index, "show", name)
    assert (reply["exit"], reply["lang"], reply["ids"]) == (0, lang, [answer])


def test_the_option_beats_the_language_of_an_address(index):
    assert ask("--db", index, "show", f"{BASE}/es/tea/", "--lang", "sk")["lang"] == "sk"


@pytest.mark.content
def test_every_finding_code_opens_an_answer():
    codes = re.findall(r'= *\w+\("([\w-]+)",', (ROOT / "src/model/finding.c").read_text("utf-8"))
    assert len(codes) > 100
    assert [code for code in codes if hpchelp("--no-probe", "show", code).returncode] == []


def test_a_page_of_the_centre_is_linked_where_it_is_published(tmp_path):
    docs = write_files(tmp_path / "docs", {"tea.md": "# Samovar\n\nFill the `{{nodes}}` first.\n"})
    done = admin("build", "--docs", docs, "--docs-lang", "en", "--docs-url",
                 "https://docs.example.org/", "-o", tmp_path / "site.db")
    assert done.returncode == 0, done.stderr
    page = Page(link(tmp_path / "site.db", "tea.md", "--full", "--format", "html"))
    assert page.values("href")[0].startswith("https://docs.example.org/tea")
    assert "Fill the {{nodes}} first." in page.text and "hpchelp show tea.md" in page.text
