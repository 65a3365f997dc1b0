"""Which files become pages, with which title, language and address; and files that are amiss."""

import os
import unicodedata

import pytest

from imported import pages_of
from product import ROOT, admin, write_files

CORPORA = ROOT.parent / "shared/corpora"


def build(tmp_path, *arguments):
    done = admin("build", *arguments, "-o", tmp_path / "site.db")
    assert done.returncode == 0, done.stderr
    return done, pages_of(tmp_path / "site.db")


def read(tmp_path, files, *options, under=""):
    folder = write_files(tmp_path / "site", files) / under
    return build(tmp_path, "--docs", folder, "--docs-lang", "en", *options)


def anchors(page):
    return [section.anchor for section in page.sections]


MKDOCS = {
    "mkdocs.yml": "site_url: https://example.org/hpc\nextra: {host: login1}\n"
                  "exclude_docs: |\n  old/\nmarkdown_extensions:\n  - pymdownx.emoji:\n"
                  "      emoji_index: !!python/name:material.emoji\n"
                  "nav:\n  - index.md\n  - Jobs:\n    - The queue: jobs/queue.md\n",
    "README.md": "# For editors\nNot a page.",
    "docs/index.md": "# Cœurs d’une tâche\nSee [it](jobs/queue.md#x) on {{ host }}.\n"
                     "## Use\na\n## Use\nb\n## 容量\nc\n## Own { #mine }\nd\n",
    "docs/jobs/queue.md": 'Wait.\n\n--8<-- "docs/part.md"\n',
    "docs/part.md": "Shared.",
    "docs/old/gone.md": "Excluded.",
    "docs/draft.md": "---\ndraft: true\n---\nNot yet.",
    "docs/requirements.txt": "mkdocs",
}


@pytest.mark.parametrize("under", ["", "docs"])
def test_mkdocs_from_its_root_or_its_pages(tmp_path, under):
    done, pages = read(tmp_path, MKDOCS, under=under)
    assert {path: (page.title, page.url) for path, page in pages.items()} == {
        "index.md": ("Cœurs d’une tâche", "https://example.org/hpc/"),
        "jobs/queue.md": ("The queue", "https://example.org/hpc/jobs/queue/")}
    assert anchors(pages["index.md"]) == ["curs-dune-tache", "use", "use_1", "_1", "mine"]
    assert "it<https://example.org/hpc/jobs/queue/#x> on login1." in pages["index.md"].text
    assert pages["jobs/queue.md"].text == "Wait.\nShared."
    assert "2 pages, 6 sections; 2 left out" in done.stdout and not done.stderr


HEADINGS = "# 2. Módulo v3.1\na\n# 2. Módulo v3.1\nb\n"
I18N = ("site_url: https://example.org\nuse_directory_urls: false\nplugins:\n- i18n:\n"
        "    languages:\n    - locale: en\n    - default: true\n      locale: pt\n")


@pytest.mark.parametrize("files, urls, ids", [
    ({"book.toml": '[output.html]\ncname = "example.org"\n', "src/a/README.md": HEADINGS,
      "src/SUMMARY.md": "[A](./a/README.md)\n<!-- [B](b.md) -->", "src/b.md": "Unlisted."},
     {"a/README.md": "a/index.html", "b.md": None}, ["2-módulo-v31", "2-módulo-v31-1"]),
    ({"docusaurus.config.ts": "const c = {\n  url: 'https://example.org',\n  baseUrl: '/',\n};",
      "docs/01_a/02-b.mdx": HEADINGS, "docs/c/c.md": "x", "docs/d.md": "---\nslug: /top\n---\nx",
      "docs/_p/e.md": "x", "i18n/fr/docusaurus-plugin-content-docs/current/f.md": "x"},
     {"01_a/02-b.mdx": "docs/a/b", "c/c.md": "docs/c/", "d.md": "docs/top",
      "fr/f.md": "fr/docs/f"}, ["2-módulo-v31", "2-módulo-v31-1"]),
    ({"hugo.toml": 'baseURL = "https://example.org/"', "content/A b.md": HEADINGS,
      "content/c/_index.fr.md": "x", "content/c/d.md": '+++\nslug = "e"\n+++\nx'},
     {"A b.md": "a-b/", "c/_index.fr.md": "fr/c/", "c/d.md": "c/e/"},
     ["2-módulo-v31", "2-módulo-v31-1"]),
    ({"_quarto.yml": "project: {output-dir: out}\nwebsite: {site-url: 'https://example.org'}",
      "a b.qmd": HEADINGS, "out/a.md": "x"}, {"a b.qmd": "a%20b.html"},
     ["módulo-v3.1", "módulo-v3.1-1"]),
    ({"docs/conf.py": "html_baseurl = 'https://example.org/'", "docs/a.md": HEADINGS},
     {"a.md": "a.html"}, ["modulo-v3-1", "id1"]),
    ({"zensical.toml": '[project]\nsite_url = "https://example.org/"', "docs/a.md": HEADINGS},
     {"a.md": "a/"}, ["2-modulo-v31", "2-modulo-v31_1"]),
    ({"mkdocs.yml": I18N, "docs/en/a.md": HEADINGS, "docs/pt/a.md": "x"},
     {"en/a.md": "en/a.html", "pt/a.md": "a.html"}, ["2-modulo-v31", "2-modulo-v31_1"]),
], ids=["mdbook", "docusaurus", "hugo", "quarto", "myst", "zensical", "i18n"])
def test_addresses_and_anchors(tmp_path, files, urls, ids):
    _, pages = read(tmp_path, files)
    assert {path: page.url for path, page in pages.items()} == {
        path: url and "https://example.org/" + url for path, url in urls.items()}
    assert anchors(pages[next(iter(urls))]) == ids


def test_languages_come_from_folders_and_names(tmp_path):
    _, pages = read(tmp_path, dict.fromkeys(["a.md", "a.sk.md", "b/ja/c.md", "d/it/e.md"], "x"))
    assert [page.lang for page in pages.values()] == ["en", "sk", "ja", "en"]


def test_a_pack_names_its_documentation(tmp_path):
    write_files(tmp_path, {
        "pack/site.yaml": "name: A\nlanguage: fr\ndocs:\n- path: ../manual\n"
                          "  url: https://example.org/m\n  url_style: files\n"
                          "- {path: ../faq.txt, lang: es, url: 'https://example.org/faq'}\n",
        "manual/a.md": "---\ntitle: Jobs: a guide\n---\nx", "faq.txt": "1. ¿Qué?\nEso."})
    _, pages = build(tmp_path, tmp_path / "pack")
    assert [(page.title, page.lang, page.url) for page in pages.values()] == [
        ("Jobs: a guide", "fr", "https://example.org/m/a.html"),
        ("¿Qué?", "es", "https://example.org/faq")]


@pytest.mark.parametrize("lang, word, legacy", [
    ("es", "Sesión", "latin-1"), ("sk", "Veľkosť", "cp1250"), ("ja", "ジョブの容量", "shift_jis")])
def test_files_as_people_save_them(tmp_path, lang, word, legacy):
    text = f"---\ntitle: {word}\n---\n## {word}\n!!! note\n    {word}\n\n```\nls\n```\n"
    decomposed = unicodedata.normalize("NFD", text)
    files = {"clean.md": text, "bom.MD": text.encode("utf-8-sig"),
             "crlf.md": text.replace("\n", "\r\n"), "wide.md": text.encode("utf-16"),
             "legacy.Markdown": text.encode(legacy),
             unicodedata.normalize("NFD", f"{word} 2.md"): decomposed}
    _, pages = build(tmp_path, "--docs", write_files(tmp_path / "d", files), "--docs-lang", lang)
    assert len(pages) == len(files) and pages[f"{word} 2.md"].title == word
    assert all(page == pages["clean.md"] for page in pages.values())


def test_an_include_finds_a_decomposed_name(tmp_path):
    _, pages = read(tmp_path, {"a.md": '--8<-- "gu\u00eda/a\u00f1o.sh"',
                               "gui\u0301a/an\u0303o.sh": "\x1b[32mFound\x1b[0m."})
    assert pages["a.md"].text == "Found."


def test_unreadable_files_are_named_and_counted(tmp_path):
    site = write_files(tmp_path / "site", {"huge.md": "x" * (8 * 1024 * 1024 + 1)})
    (tmp_path / "private.md").write_text("private")
    os.mkfifo(site / "pipe.md")
    for name, target in {"loop.md": "loop.md", "out.md": "../private.md", "again": "."}.items():
        (site / name).symlink_to(target)
    done, pages = read(tmp_path, {"good.md": "x", "binary.md": b"\x89PNG\0\0\0\1\0"})
    assert list(pages) == ["good.md"] and "5 files skipped" in done.stdout
    for warning in ("huge.md: skipped: larger than", "pipe.md: skipped: not a regular file",
                    "loop.md: skipped: Too many levels", "out.md: skipped: a link that leaves",
                    "binary.md: skipped: not a text file"):
        assert warning in done.stderr


def test_includes_stay_inside_and_end(tmp_path):
    write_files(tmp_path, {"private.sh": "private", "site/b.md": 'B\n\n--8<-- "a.md"'})
    (tmp_path / "site/link.sh").symlink_to("../private.sh")
    targets = ("../private.sh", "link.sh", tmp_path / "private.sh", "b.md", "absent.md")
    done, pages = read(tmp_path, {"a.md": "A\n\n" + "".join(f'--8<-- "{t}"\n' for t in targets)})
    assert pages["a.md"].text == "A\nB"
    assert done.stderr.count("outside the documentation folder") >= 3
    assert "would include itself" in done.stderr and "'absent.md' is not included" in done.stderr


@pytest.mark.parametrize("arguments, cause", [
    (["--docs", "absent", "--docs-lang", "en"], "absent: No such file"),
    (["--docs", "empty", "--docs-lang", "en"], "empty: no page found"),
    (["--docs", "empty"], "--docs-lang"),
    (["--docs-lang", "en"], "--docs needs"),
    (["--docs", "empty", "--docs-lang", "English"], "not a language code"),
    (["--docs", "empty", "--docs-lang", "en", "--docs-url", "example.org"], "https://"),
])
def test_a_bad_source_writes_no_index(tmp_path, arguments, cause):
    (tmp_path / "empty").mkdir()
    done = admin("build", *arguments, "-o", "site.db", cwd=tmp_path)
    assert done.returncode == 2 and cause in done.stderr
    assert not (tmp_path / "site.db").exists()


def test_deep_and_unclosed_markup_keeps_its_text(tmp_path):
    marks = ["> ", "- ", "<div>\n", ":::note\n", "[", "*a ", "<b>", "{{ ", "<!-- ", "{{< a >}}\n",
             "<table>\n", "!!! note\n ", "[a](", "`` ` "]
    _, pages = read(tmp_path, {f"{i}.md": mark * 3000 + "needle" for i, mark in enumerate(marks)})
    assert len(pages) == len(marks) and all("needle" in page.text for page in pages.values())


@pytest.mark.content
@pytest.mark.skipif(not CORPORA.is_dir(), reason="the corpora are not beside the project")
@pytest.mark.parametrize("site, lang, count", [("linea", "pt", 104), ("yoltla", "es", 35),
                                               ("rikyu", "ja", 30)])
def test_real_sites_leave_no_markup(tmp_path, site, lang, count):
    done, pages = build(tmp_path, "--docs", CORPORA / site, "--docs-lang", lang)
    assert len(pages) == count and not done.stderr
    assert [text for page in pages.values() for text in page.leftovers()] == []
