"""The site's notices: their file, and what they lead."""

import time

import pytest

from login import Login
from product import BUILD, run

OUTAGE = """format = 1
# A comment
[notice]
explains = {}
more = https://example.org/status#scratch
en = Scratch is down.
  Jobs that use it wait.
es = Scratch no está disponible.
ja = スクラッチは停止中です。
  お待ちください。
"""


@pytest.fixture
def user(tmp_path):
    return Login(tmp_path)


def texts(reply):
    return [notice["text"] for notice in reply["notices"]]


def test_a_notice_shows_at_once_from_a_fresh_cache_and_before_the_rest(user):
    user.stuck()
    user.banner()
    user.notices(OUTAGE.format("quota"))
    assert user.banner().splitlines()[0] == "! Notice: Scratch is down. Jobs that use it wait." \
                                            " → https://example.org/status#scratch"
    assert "→ <https://example.org/status#scratch>\n" in user.banner("--format", "markdown")
    assert texts(user.ask("banner", "--lang", "ja")) == ["スクラッチは停止中です。お待ちください。"]
    assert "Scratch is down" in user.banner("--lang", "sk")
    (user.folder / "notices").unlink()
    assert "Scratch" not in user.banner() and len(user.calls("squeue")) == 1


def test_a_notice_pasted_from_a_web_page_is_read(user):
    user.notices((OUTAGE.format("quota, jobs") + "start = 2020-03-02 08:00\n").replace(" ", "\xa0"))
    assert "Scratch is down. Jobs that use it wait." in user.banner()


def test_a_missing_translation_gives_the_sites_language(user):
    user.notices(OUTAGE.format(""))
    user.site("language: es")
    assert "no está disponible" in user.banner("--lang", "fr")


@pytest.mark.parametrize("explains, led", [
    ("", {"doctor"}),
    ("scratch", {"doctor", "show scratch"}),
    ("quota", {"doctor", "doctor quota", "disk quota exceeded"}),
    ("held-admin", {"doctor", "job", "job 7"}),
    ("jobs", {"doctor", "job", "job 7", "job 8"}),
    ("all", {"doctor", "doctor quota", "job", "job 7", "job 8", "show scratch", "show modules",
             "disk quota exceeded"}),
])
def test_it_leads_what_it_explains(user, explains, led):
    user.stuck("7")
    user.queue("8", Reason="JobHeldUser")
    user.notices(OUTAGE.format(explains))
    commands = ["doctor", "doctor quota", "job", "job 7", "job 8", "show scratch", "show modules",
                "disk quota exceeded"]
    assert {command for command in commands if user.run(*command.split()).stdout.startswith(
        "! Notice: Scratch is down. Jobs that use it wait.\n  https://example.org/")} == led


def test_it_is_in_the_language_of_the_question_and_changes_no_status(user):
    user.notices(OUTAGE.format("all") + "severity = error\n")
    reply = user.ask("--no-probe", "cómo cancelo un trabajo")
    assert texts(reply) == ["Scratch no está disponible."]
    assert (reply["exit"], user.ask("job")["exit"]) == (0, 0)


def test_times_are_the_machines_whatever_the_readers_zone(user):
    def at(hours, form="%Y-%m-%d %H:%M"):
        return time.strftime(form, time.localtime(user.now + hours * 3600))
    eastern = time.strftime("%Y-%m-%dT%H:%M:%S+09:00", time.gmtime(user.now + 8 * 3600))
    user.notices(f"[notice]\nstart = {at(-2)}\nend = {at(2)}\nen = now\n"
                 f"[notice]\nstart = {at(2)}\nen = later\n[notice]\nend = {at(-2)}\nen = over\n"
                 f"[notice]\nend = {at(0.1, '%Y-%m-%d')}\nen = today\n"
                 f"[notice]\nstart = {eastern}\nen = begun\n"
                 f"[notice]\nend = {eastern}\nen = ended\n")
    for zone in (None, "JST-9", "PST8"):
        reply = user.ask("--no-probe", "doctor", env={"TZ": zone})
        assert texts(reply) == ["now", "today", "begun"]


def test_clusters(user):
    user.notices("[notice]\ncluster = alpha\nen = A\n[notice]\ncluster = Beta, gamma\nen = B\n")
    assert texts(user.ask("banner")) == ["[alpha] A", "[Beta, gamma] B"]
    user.site("clusters: [{name: alpha, hosts: ['*']}, {name: beta}]")
    assert texts(user.ask("banner")) == texts(user.ask("--no-probe", "doctor")) == ["A"]
    assert texts(user.ask("banner", "--cluster", "beta")) == ["B"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_save_it(user, encoding):
    user.notices("[notice]\r\nes = No está disponible\x1b[2J.\r\n".encode(encoding))
    assert texts(user.ask("banner")) == ["No está disponible\ufffd[2J."]


def test_mistakes_are_named_and_spoil_only_their_notice(user):
    user.notices("[notice]\nend = 2030-02-30\nen = A\n[notice]\nstrat = x\nexplains = qouta\n"
                 "en = B\n[notice]\nmore = x\n[notice]\nstart = 2999-01-01\nen = C\n")
    assert user.banner() == "! Notice: B → hpchelp doctor\n"
    assert "notices:2: 'end' must be a time" in user.run("--no-probe", "doctor").stderr
    done = run([BUILD / "bin/hpchelp-admin", "notices", user.folder / "notices"],
               env={"PATH": "/nonexistent"})
    assert done.returncode == 1 and ":4: active: B" in done.stdout and "not yet: C" in done.stdout
    for problem in (":2: 'end'", "nearest is 'start'", "nearest is 'quota'", ":8: this notice has"):
        assert problem in done.stderr


@pytest.mark.parametrize("heading, problem", [
    ("[Notice]", None), ("[notices]", ":3: expected '[notice]'"), ("[notice", ":3: expected")])
def test_a_mistyped_heading_still_ends_the_notice_above(user, heading, problem):
    user.notices(f"[notice]\nen = A\n{heading}\nstart = 2999-01-01\nen = B\n")
    assert texts(user.ask("banner")) == ["A"]
    stderr = user.run("--no-probe", "doctor").stderr
    assert problem in stderr if problem else not stderr


def test_a_missing_heading_is_named(user):
    user.notices("[notice]\nen = A\n\nen = B\n")
    assert ":4: 'en' is given twice" in user.run("--no-probe", "doctor").stderr
