"""`doctor http` against HTTP and TLS servers and a proxy, all started here on loopback."""

import socket
from contextlib import ExitStack, suppress

import pytest

from product import BUILD, ask, build_pack, hpchelp, run, write_files
from web_server import make_certificate, serving

# A label of over 63 bytes fits in no query, so no name server is asked.
NO_HOST = "x" * 70 + ".invalid"


def as_the_path_says(handler):
    path = handler.path
    if path.startswith("http://"):
        handler.reply(handler.server.proxy_status)
    elif path.startswith("/to/"):
        handler.reply(302, Location=path[len("/to/"):])
    elif path == "/loop":
        handler.reply(302, Location="/loop")
    elif path == "/hang":
        handler.rfile.read()
    elif path == "/garbage":
        handler.wfile.write(b"\x1b[2Jnot http\r\n\r\n")
    elif path == "/endless":
        handler.reply(200, Content_Length="")
        with suppress(OSError):
            while True:
                handler.wfile.write(b"x" * 4096)
    else:
        handler.reply(int(path[1:]))


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("tls"))


@pytest.fixture
def serve(certificate):
    with ExitStack() as servers:
        yield lambda scheme="http", host="127.0.0.1": servers.enter_context(
            serving({"*": as_the_path_says}, certificate if scheme == "https" else None, host))


@pytest.fixture
def closed():
    """An address that is ours, and where nothing listens."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{holder.getsockname()[1]}"


def pack(folder, keys):
    return build_pack(folder, {"site.yaml": f"name: Test\n{keys}\n"})


def check(folder, urls, deadline="20 s", **variables):
    write_files(folder, {"conf": f"deadline = {deadline}\n"})
    if not (folder / "site.db").exists():
        pack(folder, f"http_check: {{mirrors: {list(urls)}}}")
    return ask("--db", folder / "site.db", "doctor", "http",
               env={"HPCHELP_CONF": folder / "conf", **variables})


def verdicts(reply, urls):
    return {url: f["code"] for url in urls for f in reply["findings"]
            if url in [word.rstrip(".") for word in f["message"].split()]}


def test_each_outcome_is_told_apart(tmp_path, serve, closed):
    web, tls, other = serve(), serve("https"), serve(host="127.0.0.2")
    expected = {f"{web.url}/{path}": "http-answers" for path in (
        200, 401, 403, 404, "endless", f"to/{other.url}/500", "to/file:///dev/null")}
    expected.update({
        f"{web.url}/503": "http-server-error", f"{web.url}/to//500": "http-server-error",
        f"{web.url}/loop": "http-failed", f"{web.url}/garbage": "http-failed",
        f"{tls.url}/200": "http-certificate", f"{web.url}/to/{tls.url}/200": "http-certificate",
        f"http://{closed}/": "http-refused", f"http://{NO_HOST}/": "http-unresolved"})
    reply = check(tmp_path, expected)
    assert verdicts(reply, expected) == expected
    assert (reply["statuses"], reply["exit"]) == ({"http": "ok"}, 1)
    assert web.seen.count("/loop") == 6 and other.seen == tls.seen == []


def test_a_server_that_hangs_holds_up_no_other(tmp_path, serve):
    web = serve()
    reply = check(tmp_path, [f"{web.url}/hang", f"{web.url}/200"], deadline="3 s")
    assert reply["codes"] == ["http-timeout", "http-answers"]
    assert (reply["statuses"], reply["exit"]) == ({"http": "timeout"}, 3)


def test_a_trusted_certificate_must_still_name_the_host(tmp_path, serve, certificate):
    expected = {serve("https").url + "/200": "http-answers",
                serve("https", "127.0.0.2").url + "/200": "http-certificate"}
    for variable in ("CURL_CA_BUNDLE", "SSL_CERT_FILE"):
        assert verdicts(check(tmp_path, expected, **{variable: certificate}), expected) == expected


@pytest.mark.parametrize("status, code", [(200, "http-answers"), (407, "http-proxy")])
def test_proxies_are_used(tmp_path, serve, certificate, status, code):
    web, tls, proxy = serve(), serve("https"), serve()
    proxy.proxy_status = status
    reply = check(tmp_path, [f"{web.url}/500", f"{tls.url}/200"], http_proxy=proxy.url,
                  HTTPS_PROXY=proxy.url, SSL_CERT_FILE=certificate)
    assert reply["codes"] == [code] * 2 and len(proxy.seen) == 2 and web.seen == []


def test_a_broken_proxy_is_not_blamed_on_the_server(tmp_path, serve, closed):
    urls = [serve().url + "/200"]
    for proxy in (f"http://me:hunter2@{closed}", f"http://{NO_HOST}", f"odd://me:hunter2@{closed}"):
        reply = check(tmp_path, urls, http_proxy=proxy)
        assert reply["codes"] == ["http-proxy"] and "hunter2" not in str(reply)
    reply = check(tmp_path, urls, http_proxy=f"http://{closed}", no_proxy="127.0.0.1")
    assert (reply["codes"], reply["exit"]) == (["http-answers"], 0)


def test_addresses_for_display_are_never_contacted(tmp_path, serve):
    web = serve()
    db = pack(tmp_path, f"portal: {web.url}/200\nbase_url: {web.url}\nsupport: {{url: {web.url}}}")
    assert "http" not in ask("--db", db, "doctor")["statuses"]
    assert ask("--db", db, "show", "open-ondemand")["probes"] == []
    named = hpchelp("--db", db, "doctor", "http")
    assert named.returncode == 3 and "http_check" in named.stdout and web.seen == []


def test_an_answer_contacts_only_what_it_is_about(tmp_path, serve):
    web = serve()
    db = pack(tmp_path, f"http_check: {{portals: ['{web.url}/502'], mirrors: ['{web.url}/200']}}")
    write_files(tmp_path, {"on": "deadline = 20 s\n", "off": "off = http\n"})
    for answer, code in [("open-ondemand", "http-server-error"), ("no-internet", "http-answers")]:
        assert ask("--db", db, "show", answer,
                   env={"HPCHELP_CONF": tmp_path / "on"})["codes"] == [code]
    hpchelp("--db", db, "doctor", "--no-probe")
    hpchelp("--db", db, "doctor", env={"HPCHELP_CONF": tmp_path / "off"})
    assert web.seen == ["/502", "/200"]


def test_the_helper_takes_only_web_addresses(tmp_path):
    write_files(tmp_path, {"page": "text"})
    done = run([BUILD / "libexec/hpchelp-net", "reach", "1000", f"file://{tmp_path}/page"], env={})
    assert done.stdout.endswith("Unsupported address\n")


def test_only_the_helper_links_libcurl():
    linked = {name: "libcurl" in run(["ldd", BUILD / name]).stdout
              for name in ("bin/hpchelp", "bin/hpchelp-admin", "libexec/hpchelp-net")}
    assert [name for name in linked if linked[name]] == ["libexec/hpchelp-net"]
