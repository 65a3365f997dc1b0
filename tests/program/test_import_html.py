"""Built HTML into pages, from a folder."""

import pytest

from imported import pages_of
from product import admin, write_files

CONTENT = '<h1>Storage</h1><p>Home holds <b>10 GB</b> for each user, and is backed up nightly.'
TEXT = "# Storage\nHome holds *10 GB* for each user, and is backed up nightly."
LINKS = '<a href="a.html">Accounts</a> | <a href="b.html">Software</a>'

THEMES = {
    "sphinx": '<nav>Menu</nav><div class="rst-content"><div role="navigation">Home</div>'
              '<div role="main"><div itemprop="articleBody">{}</div></div><footer>Next</footer>',
    "material": '<header>Site</header><main><div class="md-sidebar">Menu</div>'
                '<article class="md-content__inner"><a class="md-content__button">Edit</a>{}'
                '<aside class="md-source-file">Last week</aside></article></main>',
    "main": '<div>Cookies</div><main><nav>Menu</nav><aside>News</aside>{}</p>'
            '<footer>Imprint</footer></main>',
    "article": '<div>Site</div><article>{}</article><div>Imprint</div>',
    "divs": f'<div id="header"><h1>Centre</h1>{LINKS}</div><div class="sidebar">News</div>'
            '<div id="wrap">{}</div><div id="footer">Imprint</div>',
    "tables": f'<table><tr><td>{LINKS}</td><td>{{}}</td></tr></table><center>{LINKS}</center>',
    "bare": "{}",
}

CASES = {
    "inline": ('A&nbsp;<code>ls  -l</code>, H<sub>2</sub>O, 10<sup>6</sup>, a &lt; b &amp; c > d, '
               '<a href="../up.html#x"> up </a><a href="#here">here</a> <img src=a.png alt=plan>'
               '<a href="javascript:go()">go</a><!-- old --><span hidden>no</span>&check;<br>'
               '<strong><div>one</div><div>two</div></strong><p>改行は\n詰める',
               "A `ls -l`, H2O, 10^6, a < b & c > d, up<https://docs.example/up.html#x> here go✓\n"
               "*one*\n*two*\n改行は詰める"),
    "code": ('<div class="highlight-bash"><table class="highlighttable"><tr><td class="linenos">'
             '<pre>1\n2</pre><td><pre><span>#!/bin/bash</span>\n  a &gt; b</pre>'
             '<button>Copy</button></table>'
             '</div><pre><code class="language-python"><span class="linenos">1</span>'
             '<span class="comment">x</span><br><span>y</span><br></code></pre>'
             '<pre><div>one</div><div>&nbsp;two</div></pre>',
             "[bash]\n#!/bin/bash\n  a > b\n[/]\n[python]\nx\ny\n[/]\n[]\none\n two\n[/]"),
    "table": ('<table><caption>Queues</caption><tr class="header"><th>Name<th>Time<th>GPU'
              '<tr><td rowspan=2>gpu<td><p>1 h</p><p>at most</p><td><img alt="yes" src=y.png>'
              '<tr><td>2 h<td><ul><li>a<li>b</ul></table>'
              '<table><tr><td>Cores:<td>64<tr><td>RAM<td>1 TB</table>',
              "*Queues*\nName | Time | GPU\ngpu | 1 h at most | yes\ngpu | 2 h | a; b\n"
              "- Cores: 64\n- RAM: 1 TB"),
    "boxes": ('<div class="admonition warning"><p class="admonition-title">Mind</p><p>Purged.</div>'
              '<div class="alert alert-info">Free.</div><ol><li>One<ul><li>Two</ul></ol>'
              '<dl><dt>Node<dd>A computer.</dl><details><summary>Output</summary>42</details>',
              "> *Mind*\n> Purged.\n> *Info*\n> Free.\n- One\n  - Two\n*Node*\n> A computer.\n"
              "> *Output*\n> 42"),
    "accordion": ('<button class="accordion">Who?</button>'
                  '<div class="panel" style="display: none">You.</div>', "*Who?*\nYou."),
    "tabs": ('<div class="tabbed-set"><input><div class="tabbed-labels"><label>Linux</label>'
             '<label>Mac</label></div><div class="tabbed-content"><div class="tabbed-block">'
             '<div role="tablist"><button role="tab">Bash</button></div>'
             '<div role="tabpanel" hidden>ssh</div></div><div class="tabbed-block">Terminal</div>',
             "*Linux*\n*Bash*\nssh\n*Mac*\nTerminal"),
}

SECTIONS = """<title>FAQ — Centre docs</title><main>
<section id="navigation"><span id="label"></span>
<h2>Moving <code>around</code><a class="headerlink" href="#navigation">¶</a></h2><p>Use cd.
<details><summary>Why so slow?</summary><p>Many files.</p></details>
<dl><dt id="q2">Who pays?<dd>Your group.</dl></section>
<h2 id="menu">Own id <a href="#menu">#</a></h2>
<h3><span id="A.C3"></span><span class="mw-headline" id="Wiki">Wiki</span>
<span class="mw-editsection">[edit]</span></h3>
<a name="old"></a><h2>Named</h2><p>Text.<h2>None</h2></main>"""

SLOVAK = "<h1>Úložisko</h1><p>Šťastný používateľ má kvótu."
JAPANESE = "<h1>容量</h1><p>上限"
SAVED = {
    "latin2.html": (SLOVAK, '<meta charset="ISO-8859-2">', "iso-8859-2"),
    "cp1250.HTM": (
        SLOVAK, "<meta http-equiv=Content-Type content='text/html; charset=windows-1250'>",
        "cp1250"),
    "resaved.html": (SLOVAK, '<meta charset="ISO-8859-2">', "utf-8"),
    "utf16.html": (SLOVAK, '<meta charset="utf-8">', "utf-16"),
    "bom.html": (SLOVAK, '<?xml version="1.0" encoding="latin1"?>\r\n', "utf-8-sig"),
    "sjis.html": (JAPANESE, '<meta charset="Shift_JIS">', "shift_jis"),
    "jis.html": (JAPANESE, '<meta charset="ISO-2022-JP">', "iso-2022-jp"),
}
NO_PAGES = ("genindex.html", "search.html", "search/index.html", "404.html", "print.html")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("html")
    write_files(folder, {"private.txt": "PRIVATE"})
    write_files(folder / "site", {
        **{f"{name}.html": theme.format(CONTENT) for name, theme in THEMES.items()},
        **{f"case/{name}.html": f"<main>{source}</main>" for name, (source, _) in CASES.items()},
        **{name: (head + text).encode(charset) for name, (text, head, charset) in SAVED.items()},
        **{name: CONTENT for name in NO_PAGES},
        "moved.html": '<meta http-equiv="Refresh" content="0; url=bare.html"><p>It has moved.',
        "faq.html": SECTIONS,
        "es/a.html": '<html lang="es-ES"><p>Hola',
        "news/a.html": '<html lang="fr"><p>Hello',
        "entity.xhtml": f'<!DOCTYPE html [<!ENTITY x SYSTEM "{folder}/private.txt">]><p>Is &x;',
        "deep.html": "<p>Start" + "<blockquote>in" * 5000,
    })
    done = admin("build", "--docs", folder / "site", "--docs-lang", "en", "--docs-url",
                 "https://docs.example/", "-o", folder / "site.db")
    assert done.returncode == 0, done.stderr
    return pages_of(folder / "site.db"), done.stderr


@pytest.mark.parametrize("name", THEMES)
def test_only_the_content_is_taken(site, name):
    page = site[0][f"{name}.html"]
    assert (page.title, page.url) == ("Storage", f"https://docs.example/{name}.html")
    assert page.text == TEXT


@pytest.mark.parametrize("name", CASES)
def test_markup_becomes_text(site, name):
    assert site[0][f"case/{name}.html"].text == CASES[name][1]


def test_sections_have_the_ids_of_the_page(site):
    page = site[0]["faq.html"]
    assert page.title == "FAQ"
    assert [(part.title, part.anchor) for part in page.sections] == [
        ("Moving around", "navigation"), ("Why so slow?", "navigation"), ("Who pays?", "q2"),
        ("Own id", "menu"), ("Wiki", "Wiki"), ("Named", "old"), ("None", None)]


@pytest.mark.parametrize("name", SAVED)
def test_the_declared_charset_holds_unless_the_bytes_are_unicode(site, name):
    assert site[0][name].text == SAVED[name][0].replace("<h1>", "# ").replace("</h1><p>", "\n")


def test_generated_pages_and_redirects_are_left_out(site):
    assert not {*NO_PAGES, "moved.html"} & site[0].keys()


def test_a_page_has_another_language_only_if_its_folder_agrees(site):
    assert (site[0]["es/a.html"].lang, site[0]["news/a.html"].lang) == ("es", "en")


def test_nothing_outside_is_read_and_nesting_is_bounded(site):
    pages, warnings = site
    assert "PRIVATE" not in pages["entity.xhtml"].text
    assert "deep.html: elements are nested" in warnings and "Start" in pages["deep.html"].text
