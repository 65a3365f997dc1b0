"""`build --docs URL` against servers on loopback."""

from imported import pages_of
from product import admin, ask
from web_server import make_certificate, redirect, serving, status


def page(title, *links, text="Some words."):
    menu = "".join(f'<a href="{link}">link</a>' for link in links)
    return f'<nav>{menu}</nav><main><h1 id="top">{title}</h1><p>{text}</main>'


def sitemap(kind, *urls):
    places = "".join(f"<{kind}><loc> {url} </loc></{kind}>" for url in urls)
    return f'<?xml version="1.0"?><urlset>{places}</urlset>'.encode()


def build(tmp_path, url, *args, env=None):
    return admin("build", "--docs", url, "--docs-lang", "en", *args, "-o", tmp_path / "site.db",
                 env=env or {})


def test_links_and_sitemaps_give_the_pages_under_the_address_and_no_others(tmp_path):
    with serving({"*": page("Elsewhere")}) as other, serving({}) as server:
        home = page("Home", "jobs/#top", "jobs/?sort=1", "index.html", "kvóta 2.html", "moved",
                    "away", "loop", "gone.html", "cut.html", "old/a.html", "job.sh", "blob",
                    "genindex.html", "../news.html", "/docs-old/", f"{other.url}/docs/")
        server.routes.update({
            "/robots.txt": b"User-agent: *\nDisallow: /docs/old/\n"
                           + f"Sitemap: {other.url}/map.xml\nSitemap: {server.url}/maps".encode(),
            "/maps": sitemap("sitemap", f"{server.url}/map1.xml", f"{server.url}/maps"),
            "/map1.xml": sitemap("url", f"{server.url}/docs/orphan.html", f"{server.url}/news.html",
                                 f"{other.url}/docs/x.html"),
            "/docs": redirect("/docs/"), "/docs/": home, "/docs/index.html": home,
            "/docs/jobs/": page("Jobs", "../", text="Frobnicator jobs need the zebra partition."),
            "/docs/kv%C3%B3ta%202.html": lambda handler: handler.reply(
                200, page("Šťastie").encode("iso-8859-2"),
                Content_Type="text/html; charset=iso-8859-2"),
            "/docs/orphan.html": page("Orphan"),
            "/docs/moved": redirect("new/"), "/docs/new/": page("New"),
            "/docs/away": redirect(f"{other.url}/docs/"),
            "/docs/loop": redirect("loop2"), "/docs/loop2": redirect("loop"),
            "/docs/cut.html": lambda handler: handler.reply(200, b"<p>Half", Content_Length="99"),
            "/docs/blob": lambda handler: handler.reply(200, b"\0", Content_Type="image/png"),
        })
        done = build(tmp_path, f"{server.url}/docs")
    pages = pages_of(tmp_path / "site.db")
    assert {path: found.title for path, found in pages.items()} == {
        "index.html": "Home", "jobs/index.html": "Jobs", "kvóta 2.html": "Šťastie",
        "orphan.html": "Orphan", "new/index.html": "New"}
    assert other.seen == [] and len(server.seen) == len(set(server.seen))
    assert not {"/news.html", "/docs-old/", "/docs/old/a.html", "/docs/job.sh"} & set(server.seen)
    for cause in ("gone.html: skipped: HTTP 404", "cut.html: skipped: the connection was cut",
                  "away: skipped: it redirects outside", "too many redirects",
                  "robots.txt forbids 1", "fetched "):
        assert cause in done.stderr
    assert done.returncode == 0 and "4 files skipped" in done.stdout
    reply = ask("--no-probe", "--db", tmp_path / "site.db", "frobnicator zebra partition")
    assert reply["pages"][0]["url"] == f"{server.url}/docs/jobs/#top"


def test_a_wiki_is_read_from_its_first_page_and_may_be_published_elsewhere(tmp_path):
    routes = {"/wiki/Main_Page": page("Main", "GCC_12.3", "Special:Random", "/w/edit.php?a=1"),
              "/wiki/GCC_12.3": page("GCC"),
              "/doku.php?id=start": page("Start", "?id=a", "?id=a&do=x"),
              "/doku.php?id=a": page("A")}
    with serving(routes) as server:
        done = build(tmp_path, f"{server.url}/wiki/Main_Page",
                     "--docs-url", "https://docs.example/w")
        assert "warning" not in done.stderr
        assert [found.url for found in pages_of(tmp_path / "site.db").values()] == [
            "https://docs.example/w/Main_Page", "https://docs.example/w/GCC_12.3"]
        build(tmp_path, f"{server.url}/doku.php?id=start")
        assert [found.title for found in pages_of(tmp_path / "site.db").values()] == ["Start", "A"]


def test_one_source_file_is_read_in_its_own_dialect(tmp_path):
    guide = b"Guide\n=====\nSee :doc:`other`.\n\n.. include:: a.rst"
    with serving({"/guide.rst": guide}) as server:
        assert build(tmp_path, f"{server.url}/guide.rst").returncode == 0
    assert pages_of(tmp_path / "site.db")["guide.rst"].text == "# Guide\nSee other."


def test_an_endless_site_and_an_endless_page_end(tmp_path):
    def calendar(handler):
        day = int(handler.path[len("/day"):])
        handler.reply(200, page(day, f"day{day + 1}").encode(), Content_Type="text/html")

    def endless(handler):
        handler.reply(200, Content_Length="", Content_Type="text/html")
        while True:
            handler.wfile.write(b"<p>more" * 9999)

    with serving({"/": page("Home", "day1", "endless"), "/robots.txt": b"", "/sitemap.xml": b"",
                  "/endless": endless, "*": calendar}) as server:
        done = build(tmp_path, server.url)
    assert "not all was fetched" in done.stderr and "limit of 8 MiB" in done.stderr
    assert len(pages_of(tmp_path / "site.db")) == 201


def test_a_site_that_cannot_be_read_writes_no_index(tmp_path):
    with serving({"*": page("Elsewhere")}) as other:
        for routes, cause in (
                ({}, "HTTP 404"),
                ({"/robots.txt": b"User-agent: *\nDisallow: /"}, "robots.txt forbids"),
                ({"/robots.txt": status(503)}, "robots.txt: HTTP 503"),
                ({"*": redirect(other.url)}, "is another site"),
                ({"/": page("Home", *range(20)), "/robots.txt": b"", "*": lambda handler: None},
                 "stopped replying")):
            with serving(routes) as server:
                done = build(tmp_path, server.url)
            assert done.returncode == 2 and cause in done.stderr
        assert other.seen == [] and list(tmp_path.iterdir()) == []


def test_https_is_verified_and_a_proxy_is_used(tmp_path):
    certificate = make_certificate(tmp_path)
    with serving({"/": page("Home", "a"), "/a": page("A")}, certificate) as server, \
            serving({}) as proxy:
        assert "certificate" in build(tmp_path, server.url).stderr
        build(tmp_path, server.url,
              env={"SSL_CERT_FILE": str(certificate), "https_proxy": proxy.url})
    assert len(pages_of(tmp_path / "site.db")) == 2 and len(proxy.seen) == len(server.seen)
