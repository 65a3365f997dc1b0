"""`hpchelp-admin update` against HTTP and TLS servers and a proxy on loopback."""

import fcntl
import hashlib
import os
import resource
import shutil
import sqlite3
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from product import BUILD, admin, ask, run
from web_server import make_certificate, redirect, serving, status

CORE = BUILD / "share/hpchelp/core.db"


def changed(folder, sql):
    path = shutil.copy(CORE, folder / "changed.db")
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)
    return path.read_bytes()


@pytest.fixture(scope="module")
def old():
    return CORE.read_bytes()


@pytest.fixture(scope="module")
def new(tmp_path_factory):
    return changed(tmp_path_factory.mktemp("new"), "CREATE TABLE later(x)")


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("tls"))


@pytest.fixture
def index(tmp_path, old):
    path = tmp_path / "share/site.db"
    path.parent.mkdir()
    path.write_bytes(old)
    return path


def published(content):
    return {"/site.db": content,
            "/site.db.sha256": f"{hashlib.sha256(content).hexdigest()}  site.db\n".encode()}


def update(server, index, *args, env=None, **options):
    return admin("update", f"{server.url}/site.db", "-o", index, *args,
                 env={name: str(value) for name, value in (env or {}).items()}, **options)


def names(index):
    return sorted(path.name for path in index.parent.iterdir())


def assert_refused(done, index, old, cause, code=2):
    assert done.returncode == code and cause in done.stderr, done.stderr
    assert "was not changed" in done.stderr
    assert index.read_bytes() == old and names(index) == ["site.db"]


def test_the_new_index_serves_and_the_old_is_kept_for_readers_and_rollback(index, old, new):
    index.chmod(0o640)
    with serving(published(new)) as server, open(index, "rb") as reader:
        done = update(server, index)
        assert reader.read() == old
    assert (done.returncode, done.stderr) == (0, "") and "site.db.previous" in done.stdout
    assert index.read_bytes() == new and index.with_name("site.db.previous").read_bytes() == old
    assert index.stat().st_mode & 0o777 == 0o640
    assert names(index) == ["site.db", "site.db.previous", "site.db.source"]
    assert ask("--no-probe", "--db", index, "show", "job-pending")["exit"] == 0


def test_a_first_index_is_readable_by_all_whatever_the_umask(tmp_path, new):
    with serving(published(new)) as server:
        assert update(server, tmp_path / "site.db", umask=0o077).returncode == 0
    assert (tmp_path / "site.db").stat().st_mode & 0o777 == 0o644


def test_without_an_output_it_replaces_what_hpchelp_would_open(tmp_path, new):
    for part in ("bin/hpchelp-admin", "libexec/hpchelp-net"):
        (tmp_path / part).parent.mkdir()
        shutil.copy(BUILD / part, tmp_path / part)
    (tmp_path / "share/hpchelp").mkdir(parents=True)
    (tmp_path / "conf").write_text(f"index = {tmp_path}/set.db\n")
    (tmp_path / "target.db").write_bytes(b"")
    (tmp_path / "link.db").symlink_to("target.db")
    with serving(published(new)) as server:
        for env, written in (({}, "share/hpchelp/site.db"),
                             ({"HPCHELP_CONF": f"{tmp_path}/conf"}, "set.db"),
                             ({"HPCHELP_DB": f"{tmp_path}/link.db"}, "target.db")):
            run([tmp_path / "bin/hpchelp-admin", "update", f"{server.url}/site.db"], env=env)
            assert (tmp_path / written).read_bytes() == new
    assert (tmp_path / "link.db").is_symlink()


@pytest.mark.parametrize("header, question, value", [
    ("ETag", "If-None-Match", '"v1"'),
    ("Last_Modified", "If-Modified-Since", "Mon, 02 Jan 2023 10:00:00 GMT")])
def test_an_unchanged_index_is_not_downloaded_again(index, old, new, header, question, value):
    def conditional(content):
        return lambda handler: (handler.reply(304) if handler.headers[question] == value
                                else handler.reply(200, content, **{header: value}))

    with serving({"/site.db": conditional(new)}) as server:
        update(server, index)
        assert "up to date" in update(server, index).stdout and server.statuses[-1] == 304
        assert index.with_name("site.db.previous").read_bytes() == old
        index.write_bytes(b"damaged")
        update(server, index)
        assert index.read_bytes() == new
        assert index.with_name("site.db.previous").read_bytes() == old
        # A new checksum outweighs a validator that has not changed.
        server.routes.update(published(old), **{"/site.db": conditional(old)})
        update(server, index)
        assert index.read_bytes() == old


def test_the_same_bytes_do_not_push_out_the_previous_index(index, old, new):
    with serving(published(new)) as server, ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: update(server, index), range(4)))
    assert [done.returncode for done in runs] == [0] * 4
    assert sum("updated" in done.stdout for done in runs) == 1
    assert index.read_bytes() == new and index.with_name("site.db.previous").read_bytes() == old
    assert names(index) == ["site.db", "site.db.previous", "site.db.source"]


@pytest.mark.parametrize("form", ["{}", "\ufeff{} *build/out.db\r\n", "SHA256 (site.db) = {}\n",
                                  "0" * 64 + "  other.db\n{}  ./site.db\n"])
def test_forms_of_the_checksum(index, new, form):
    line = form.format(hashlib.sha256(new).hexdigest().upper()).encode()
    with serving({"/site.db": new, "/site.db.sha256": line}) as server:
        assert update(server, index, "--require-checksum").returncode == 0


@pytest.mark.parametrize("absent", [status(404), status(403), "<html>Welcome</html>"])
def test_a_missing_checksum_is_a_warning_unless_it_is_required(index, old, new, absent):
    with serving({"/site.db": new, "*": absent}) as server:
        assert_refused(update(server, index, "--require-checksum"), index, old, "no checksum")
        done = update(server, index)
    assert done.returncode == 0 and "no checksum" in done.stderr and index.read_bytes() == new


def cut(handler):
    handler.reply(200, b"SQLite format 3\0", Content_Length="100000")


def endless(handler):
    handler.reply(200, Content_Length="")
    while True:
        handler.wfile.write(bytes(65536))


def silent(handler):
    handler.rfile.read()


@pytest.mark.parametrize("routes, args, cause, code", [
    ({"/site.db.sha256": b"0" * 64}, [], "its checksum is", 3),
    ({"/site.db.sha256": b"soon"}, [], "not a checksum", 2),
    ({"/site.db.sha256": b""}, [], "not a checksum", 2),
    ({"/site.db.sha256": status(503)}, [], "HTTP 503", 2),
    ({"/site.db": status(404)}, [], "HTTP 404", 2),
    ({"/site.db": status(304)}, [], "HTTP 304", 2),
    ({"/site.db": cut}, [], "cut after 16 bytes", 2),
    ({"/site.db": endless}, ["--max-size", "2M"], "limit of 2 MiB", 2),
    ({}, ["--max-size", "5000"], "limit of 5000 bytes", 2),
    ({"/site.db": silent}, ["--timeout", "2"], "timed out", 2),
    ({"/site.db": redirect("/site.db")}, [], "too many redirects", 2),
    ({"/site.db": redirect("ftp://127.0.0.1/site.db")}, [], "HTTP 302", 2),
])
def test_a_failed_transfer_changes_nothing(index, old, new, routes, args, cause, code):
    with serving({**published(new), **routes}) as server:
        assert_refused(update(server, index, *args), index, old, cause, code)


def test_a_bad_file_with_a_right_checksum_changes_nothing(tmp_path, index, old, new):
    middle = len(new) // 8192 * 4096
    for content, cause in (
            (b"", "not an hpchelp index"),
            (b"<html>Please log in</html>" * 99, "not a database"),
            (new[:middle], "cannot use the index"),
            (new[:middle] + b"\xff" * 16384 + new[middle + 16384:], "cannot use the index"),
            (changed(tmp_path, "PRAGMA application_id = 7"), "not an hpchelp index"),
            (changed(tmp_path, "DROP TABLE entry"), "no such table"),
            (changed(tmp_path, "PRAGMA user_version = 99"), "a newer hpchelp")):
        with serving(published(content)) as server:
            assert_refused(update(server, index), index, old, cause, 3)


def test_a_disk_that_fills_changes_nothing(index, old, new):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(new) // 2, len(new) // 2))

    with serving(published(new)) as server:
        assert_refused(update(server, index, preexec_fn=limit), index, old, "File too large")


def test_a_kill_during_the_download_leaves_nothing(index, old, new):
    is_halfway = threading.Event()

    def halting(handler):
        handler.reply(200, new[:len(new) // 2], Content_Length=str(len(new)))
        is_halfway.set()
        handler.rfile.read()

    with serving({"/site.db": halting}) as server, subprocess.Popen(
            [BUILD / "bin/hpchelp-admin", "update", f"{server.url}/site.db", "-o", index],
            env={}) as child:
        assert is_halfway.wait(60)
        child.kill()
    assert index.read_bytes() == old and names(index) == ["site.db"]


def test_the_draft_of_a_killed_run_is_removed_but_not_that_of_a_live_one(index):
    with serving({}) as server:
        with open(index.with_name("site.db.draft"), "wb") as draft:
            fcntl.flock(draft, fcntl.LOCK_EX)
            update(server, index)
            assert names(index) == ["site.db", "site.db.draft"]
        update(server, index)
    assert names(index) == ["site.db"]


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "CURL_CA_BUNDLE"])
def test_https_is_verified(index, old, new, certificate, variable):
    with serving(published(new), certificate) as server:
        assert_refused(update(server, index), index, old, "certificate")
        assert update(server, index, env={variable: certificate}).returncode == 0
    assert index.read_bytes() == new


def test_a_certificate_for_another_host_is_refused(tmp_path, index, old, new):
    other = make_certificate(tmp_path, "127.0.0.2")
    with serving(published(new), other) as server:
        assert_refused(update(server, index, env={"SSL_CERT_FILE": other}), index, old, "name")


def test_a_redirect_is_followed_but_never_from_https_to_http(index, old, new, certificate):
    env = {"SSL_CERT_FILE": certificate}
    with serving(published(new)) as plain, serving(published(new), certificate) as secure:
        with serving({"/site.db": redirect(f"{plain.url}/site.db")}, certificate) as server:
            assert_refused(update(server, index, env=env), index, old, "is not https")
            assert plain.seen == []
            server.routes["/site.db"] = redirect(f"{secure.url}/site.db")
            assert update(server, index, env=env).returncode == 0


def test_a_proxy_is_used(index, new, certificate):
    with serving(published(new), certificate) as server, serving(published(new)) as proxy:
        env = {"https_proxy": proxy.url, "http_proxy": proxy.url, "SSL_CERT_FILE": certificate}
        assert update(server, index, env={**env, "no_proxy": "127.0.0.1"}).returncode == 0
        assert proxy.seen == []
        assert update(server, index, env=env).returncode == 0
        assert set(proxy.seen) == {server.url[len("https://"):]}
        # A label of over 63 bytes fits in no query, so only the proxy can answer for it.
        done = admin("update", f"http://me:secret@{'x' * 70}.invalid/site.db", "-o", index,
                     env={"http_proxy": proxy.url})
    assert done.returncode == 0 and "plain http" in done.stderr
    assert "secret" not in done.stderr + index.with_name("site.db.source").read_text()


def test_mistakes_in_the_call_are_named(tmp_path):
    with serving({}) as server:
        url = f"{server.url}/site.db"
        for args, cause in (([], "one https://"), ([os.fspath(CORE)], "one https://"),
                            ([url, "--timeout", "soon"], "--timeout takes"),
                            ([url, "--max-size", "0"], "--max-size takes"),
                            ([url, "-o", tmp_path], "is a folder"),
                            ([url, "-o", tmp_path / "no/site.db"], "No such file")):
            done = admin("update", *args, env={})
            assert done.returncode == 2 and cause in done.stderr
        assert server.seen == []
