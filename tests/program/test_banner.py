"""What the banner says."""

import getpass
import grp
import os
import re
import shutil

import pytest

from login import PATIENT, Login, wait_until
from product import LANGUAGES, write_files

GPU = {"tres-alloc": "cpu=1,gres/gpu=2", "NodeList": "g1"}


@pytest.fixture
def user(tmp_path):
    return Login(tmp_path)


def maintenance(user, hours):
    start = user.now + hours * 3600
    record = f"ReservationName=m StartTime={start} EndTime={start + 7200} Nodes=n[1-9] Flags=MAINT"
    write_files(user.folder, {"reservations": record + "\n"})


def quota(user, row):
    user.settings("", usual=PATIENT)
    user.site("filesystems: [{role: home, path: '~', quota_tool: quota}]\nfindings:\n"
              "  - {code: filesystem-nearly-full, silence: true}")
    user.tools(quota=f"echo 'Disk quotas for user {getpass.getuser()} (uid 1): '\n"
                     "echo Filesystem blocks quota limit grace files quota limit grace\n"
                     f"echo /dev/x / {row}")


def test_with_nothing_to_say_it_prints_nothing(user):
    user.queue("1", Reason="Priority")
    user.queue("2", Reason="JobHeldUser")
    user.queue("3", "RUNNING", **GPU)
    user.queue("4", "RUNNING", BatchFlag=0)
    user.ended("5", "COMPLETED", ExitCode="0:0")
    user.ended("6", "CANCELLED by 0")
    user.ended("8", SubmitLine="srun --pty bash")
    user.ended("3", "NODE_FAIL")
    user.ended("9", ago=2 * 86400)
    maintenance(user, 24 * 30)
    assert user.banner() == user.banner("--format", "markdown") == ""
    assert user.ask("banner")["statuses"]["jobs"] == "ok"


def test_three_hints_most_urgent_first_each_with_its_command(user):
    maintenance(user, 30)
    user.queue("3", "RUNNING", BatchFlag=0, **GPU)
    user.ended("5", "OUT_OF_MEMORY")
    user.stuck("7")
    assert user.banner().splitlines() == [
        "✗ Job 7 (train) is held by an administrator, and only staff can release it."
        " → hpchelp job 7",
        "✗ Job 5 (work) ran out of memory. → hpchelp job 5",
        "! Interactive job 3 (train) still holds 2 GPUs. → hpchelp job 3"]
    reply = user.ask("banner")
    assert reply["codes"] == ["held-admin", "gpu-held", "maintenance-ahead"]
    assert [f["fix"] for f in reply["findings"]][1] == ["hpchelp job 3"]
    assert re.search(r"• Maintenance from 2\S+ \S+ to .* on n\[1-9\]", reply["text"])


@pytest.mark.parametrize("row, code, words", [
    ("950 0 1000 0 5 0 0 0", "quota-nearly-full", "(95%)"),
    ("1 0 1000 0 50* 0 50 0", "quota-full", "Files: 50 of 50"),
    ("600* 500 1000 {later} 5 0 0 0", "quota-over-soft", "Grace time left: 3 days"),
])
def test_quota(user, row, code, words):
    quota(user, row.format(later=user.now + 3 * 86400 + 1800))
    reply = user.ask("banner")
    assert reply["codes"] == [code]
    assert words in reply["text"] and reply["text"].endswith("hpchelp doctor quota\n")


def test_a_failure_is_told_once_and_a_weekend_is_covered(user):
    user.state.write_text(f"visits.cluster = 1 3 {user.now - 3 * 86400 + 600}\n")
    user.ended("4", ago=5 * 86400)
    user.ended("5", "TIMEOUT", ago=2 * 86400)
    assert user.banner() == "✗ Job 5 (work) was stopped at its time limit. → hpchelp job 5\n"
    assert "--starttime=now-3days" in user.calls("sacct")[0]
    assert user.banner() == ""
    user.ended("6", ago=20)
    user.ended("8", ago=10)
    user.age()
    assert user.banner() == "✗ Job 8 (work) failed. It is not the only one that failed." \
                            " → hpchelp job 8\n"
    user.age()
    assert user.banner() == ""


def test_a_failure_that_found_no_room_or_no_reader_stays_news(user):
    user.ended("5")
    user.notices("[notice]\nen = a\n")
    user.stuck("7")
    quota(user, "1000* 0 1000 0 5 0 0 0")
    assert user.ask("banner")["codes"] == ["quota-full", "held-admin"]
    user.notices("")
    with open("/dev/full", "w") as full:
        user.banner(stdout=full)
    assert "Job 5" in user.banner()


def test_three_logins_are_welcomed_and_another_node_knows(user):
    user.state.unlink()
    shown = [user.banner() for _ in range(4)]
    assert ["hpchelp --help" in text and text.count("\n") for text in shown] == [1, 1, 1, False]
    user.age()
    user.banner()
    wait_until(lambda: user.state.exists() and "= 1 3 " in user.state.read_text())
    shutil.rmtree(user.cache)
    assert user.banner() == ""


def test_tips_rotate_and_give_way(user):
    user.site("", **{"backups/answer.yaml": "mode: hide\n"})
    user.settings("banner_tips = on")
    tips = [user.banner() for _ in range(14)]
    assert len(set(tips)) == 7 and tips[:7] == tips[7:] and "backups" not in "".join(tips)
    for tip in tips[:7]:
        assert tip.startswith("Tip: ") and tip.count("\n") == 1
        if "hpchelp show" in tip:
            assert user.run("--no-probe", "show", tip.split()[-1]).returncode == 0
    user.notices("en = Down.")
    assert "Tip" not in user.banner()


def test_cached_hints_come_out_in_the_language_asked_for(user):
    user.stuck()
    texts = {lang: user.banner("--lang", lang) for lang in LANGUAGES}
    assert len(set(texts.values())) == 6 and len(user.calls("squeue")) == 1
    assert user.banner(env={"LC_ALL": "ja_JP.UTF-8"}) == texts["ja"]
    assert user.banner(env={"HPCHELP_LANG": "klingon"}) == texts["en"]
    user.site("language: sk")
    assert user.banner() == user.banner() == texts["sk"]
    user.run("lang", "pt")
    assert user.banner() == user.banner() == texts["pt"]


def test_the_pack_silences_a_hint_and_each_index_has_its_cache(user):
    user.stuck()
    assert user.banner() != ""
    user.site("findings: [{code: held-admin, silence: true}]")
    assert user.banner() == ""
    assert user.banner(env={"HPCHELP_DB": None}) != "" and len(user.calls("squeue")) == 2


def test_each_cluster_has_its_cache(user):
    user.site("clusters: [{name: alpha}, {name: beta}]")
    assert user.banner("--cluster", "alpha") == ""
    user.stuck()
    assert "Job 7" in user.banner("--cluster", "beta")
    assert user.banner("--cluster", "alpha") == ""


def test_a_job_name_is_no_markup_and_no_escape(user):
    user.stuck(Name="<b>[a](x)*`\x1b[2J\n#")
    assert user.banner().count("\n") == 1 and "\x1b" not in user.banner()
    markdown = user.banner("--format=markdown")
    assert markdown.startswith(r"- ✗ Job 7 (&#60;b&#62;\[a\](x)\*\`") and markdown.count("\n") == 1
    assert markdown.endswith(" → `hpchelp job 7`\n")
    assert user.ask("banner", "--format", "markdown")["text"] == markdown


def test_a_snapshot_is_replayed_without_a_cache_or_a_probe(user):
    user.stuck("7")
    user.ended("5", "OUT_OF_MEMORY")
    snapshot = user.folder / "snapshot"
    assert user.run("ticket", "--save", snapshot).returncode == 0
    calls = user.calls()
    replayed = user.banner("--replay", snapshot)
    assert user.calls() == calls and not user.cache.exists()
    assert replayed == user.banner() and replayed.count("hpchelp job") == 2


def test_a_user_opts_out(user):
    user.stuck()
    user.notices("en = Down.")
    user.run("lang", "en")
    assert user.banner() != "" and user.banner(env={"HPCHELP_BANNER": "off"}) == ""
    assert "hpchelp banner on" in user.banner("off")
    assert user.banner() == user.banner() == "" and len(user.calls("squeue")) == 1
    user.banner("on")
    assert "Job 7" in user.banner()
    assert "lang = en" in (user.home / ".config/hpchelp/config").read_text()
    assert "could not be saved" in user.banner("off", env={"HOME": "/dev/null"})


@pytest.mark.parametrize("settings, at_login, by_hand", [
    ("", False, True),
    ("banner = on", True, True),
    ("banner = off\nbanner = on", False, False),
    ("banner = on\nbanner_groups = no-such-group, {mine}", True, True),
    ("banner = on\nbanner_groups = no-such-group", False, True),
])
def test_the_site_decides_who_gets_it(user, settings, at_login, by_hand):
    user.notices("en = Down.")
    user.settings(settings.format(mine=grp.getgrgid(os.getegid()).gr_name))
    assert (user.banner("--login") != "", user.calls() != []) == (at_login, at_login)
    assert (user.banner() != "") == by_hand


def test_the_site_forbids_scheduler_calls(user):
    user.stuck()
    user.notices("en = Down.")
    assert "Job 7" not in user.banner("--no-probe") and user.ask("banner", "--no-probe")["text"]
    quota(user, "1000* 0 1000 0 5 0 0 0")
    user.settings("banner_scheduler = off", usual=PATIENT)
    assert user.ask("banner")["codes"] == ["quota-full"]
    assert user.calls() == user.calls("quota")
    assert "held-admin" in user.ask("job")["codes"]


def test_a_mistake_in_the_settings_is_named_by_other_commands(user):
    user.settings("banner_tip = on\nbanner = yes")
    assert user.banner() == ""
    problems = user.run("topics").stderr
    assert "the nearest is 'banner_tips'" in problems and "must be on or off" in problems
