"""`doctor quota` and the answers on disk space, with stand-ins for the quota tools."""

import json
import os
import pwd
import shlex
import time

import pytest

from product import ask, build_pack, fake_tools, hpchelp, write_files

ME = pwd.getpwuid(os.getuid()).pw_name
OTHER = "daemon"
TITLES = "Filesystem blocks quota limit grace files quota limit grace"
FULL = "1000* 0 1000 0 5 0 0 0"
ROOMY = "100 0 1000 0 5 0 0 0"
GPFS_HEADER = ("mmlsquota:user:HEADER:version:reserved:reserved:filesystemName:quotaType:id:name:"
               "blockUsage:blockQuota:blockLimit:blockInDoubt:blockGrace:filesUsage:filesQuota:"
               "filesLimit:filesInDoubt:filesGrace:remarks:fid:filesetname:")


def prints(*lines):
    return "printf '%s\\n' " + " ".join(shlex.quote(line) for line in lines)


def table(row, owner=f"user {ME}", where="/dev/x /"):
    return prints(f"Disk quotas for {owner} (uid 1): ", TITLES, f"{where} {row}")


class Machine:
    def __init__(self, folder):
        self.folder = folder
        self.home = folder / "a b'c"
        self.home.mkdir()
        self.env = {"HOME": self.home, "PATH": folder / "bin"}

    def tools(self, **scripts):
        fake_tools(self.folder / "bin", **scripts)

    def site(self, text):
        self.env["HPCHELP_DB"] = build_pack(self.folder, {"site.yaml": f"name: X\n{text}\n"})

    def settings(self, text):
        self.env["HPCHELP_CONF"] = write_files(self.folder, {"conf": text}) / "conf"

    def ask(self, *args):
        """Without what is said of this machine's own disk."""
        reply = ask(*(args or ("doctor", "quota")), env=self.env)
        reply["quotas"] = [f for f in reply["findings"] if f["code"].startswith("quota-")]
        reply["kinds"] = [f["code"] for f in reply["quotas"]]
        return reply


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_without_a_tool_free_space_is_called_no_quota(machine):
    reply = machine.ask()
    assert reply["kinds"] == ["quota-unknown"] and reply["statuses"] == {"quota": "ok"}
    assert "Free space is not a quota" in reply["quotas"][0]["message"]


def test_without_a_home_nothing_is_checked():
    reply = ask("doctor", "quota")
    assert (reply["exit"], reply["statuses"], reply["codes"]) == (3, {"quota": "unavailable"}, [])


def test_a_full_quota_is_an_error_with_a_bar(machine):
    machine.tools(quota=table(FULL) + "; exit 1")
    done = hpchelp("doctor", "quota", env=machine.env)
    assert done.returncode == 1 and f"[{'#' * 20}] 100% of space" in done.stdout
    assert "1000 kB of 1000 kB" in machine.ask()["quotas"][0]["message"]


@pytest.mark.parametrize("answer, when_roomy", [
    ("disk-quota", ["quota-ok"]), ("free-disk-space", ["quota-ok"]), ("vscode-remote", [])])
def test_answers_show_the_quota(machine, answer, when_roomy):
    machine.tools(quota=table(ROOMY))
    assert machine.ask("show", answer)["kinds"] == when_roomy
    machine.tools(quota=table(FULL))
    assert machine.ask("show", answer)["kinds"] == ["quota-full"]


@pytest.mark.parametrize("script, status", [
    ("exec sleep 60", "timeout"),
    ("yes", "failed"),
    ("head -c 3000 /dev/urandom", "failed"),
    ("kill -SEGV $$", "failed"),
    (prints("Path Used Limit Files Limit Grace", "/home 9G 10G 5 100 none"), "failed"),
    (prints("Disk quotas for user x (uid 1):", "Filesystem files quota limit grace GB quota limit "
            "grace", f"/home {FULL}"), "failed"),
    (table("1000 0 1000 0 5"), "failed"),
    (table("99999999999999999999 0 1000 0 5 0 0 0"), "failed"),
])
def test_a_misbehaving_tool_gives_unknown(machine, script, status):
    machine.tools(quota=script)
    machine.settings(f"deadline = {1 if status == 'timeout' else 30} s")
    reply = machine.ask()
    assert (reply["statuses"], reply["kinds"]) == ({"quota": status}, ["quota-unknown"])
    assert reply["exit"] == 3 and reply["notes"]


@pytest.mark.parametrize("setting, args", [("off = quota", ()), ("", ("--no-probe",))])
def test_switched_off_it_runs_nothing(machine, setting, args):
    machine.tools(quota=f"touch {machine.folder}/ran")
    machine.settings(setting)
    reply = machine.ask(*args, "doctor", "quota")
    assert (reply["exit"], reply["codes"]) == (3, []) and not (machine.folder / "ran").exists()


def test_another_user_never_gets_the_operators_quota(machine):
    machine.tools(quota=table(FULL))
    reply = machine.ask("--user", OTHER, "doctor", "quota")
    assert reply["kinds"] == ["quota-unknown"] and str(machine.home) not in json.dumps(reply)
    machine.tools(quota=f'case "$*" in *"-u {OTHER}") {table(ROOMY, f"user {OTHER}")};; esac')
    reply = machine.ask("--user", OTHER, "doctor", "quota")
    assert reply["kinds"] == ["quota-ok"] and OTHER in reply["quotas"][0]["message"]


def test_lustre_gives_user_group_and_project(machine):
    machine.site("filesystems: [{role: home, quota_tool: lustre}]")
    machine.tools(lfs=f'''case "$1 $2" in
        "project -d") echo " 77 P $3";;
        "quota -u") {table("1 0 1000 - 5 0 0 -", "usr me", "/l")};;
        "quota -g") {table("950 0 1000 - 5 0 0 -", "grp lab", "/l")};;
        "quota -p") test "$3" = 77 && {table("1 0 0 - 11* 10 20 expired", "prj 77", "/l")};;
    esac''')
    reply = machine.ask()
    assert reply["kinds"] == ["quota-grace-expired", "quota-nearly-full", "quota-ok"]
    assert "project 77" in reply["quotas"][0]["message"]
    assert "group lab" in reply["quotas"][1]["message"]


def test_gpfs_tells_filesets_apart_and_counts_what_is_in_doubt(machine):
    row = "mmlsquota:user:0:1:::fs:{}:1:{}:{}:none:1:0:0:0:none::1:{}:".format
    user = prints(GPFS_HEADER, row("USR", "me", "1:800:1000:0", "home"),
                  row("USR", "me", "700:800:1000:300", "work"))
    fileset = prints(GPFS_HEADER, row("FILESET", "home", "95:0:100:0", ""))
    machine.site("filesystems: [{role: home, quota_tool: gpfs}]")
    machine.tools(mmlsattr=prints("file name: x", "fileset name:   home"),
                  mmlsquota=f'case "$2 $3" in -u*) {user};; "-j home") {fileset};; esac')
    full, nearly, fine = (f["message"] for f in machine.ask()["quotas"])
    assert "fs:work is full" in full and "300 kB is in_doubt" in full.replace("`", "")
    assert "fileset home" in nearly and f"{machine.home} has room" in fine


def test_the_packs_file_systems_are_checked_once_each(machine):
    (machine.home / "scratch").mkdir()
    (machine.folder / "link").symlink_to(machine.home)
    machine.site(f"""filesystems:
      - {{role: home, path: {machine.folder}/link}}
      - {{role: scratch, path: ~/scratch}}
      - {{role: project, path: /nonexistent/$USER}}
      - {{role: local, path: /nonexistent/local}}""")
    machine.tools(quota=table(ROOMY))
    reply = machine.ask()
    assert reply["kinds"] == ["quota-ok", "quota-unknown"]
    assert f"/nonexistent/{ME}" in reply["quotas"][1]["message"]


def ondemand(machine, age):
    entry = {"user": ME, "path": str(machine.folder), "total_block_usage": 2048,
             "block_limit": 2048, "total_file_usage": 5, "file_limit": 0}
    entries = [entry, {**entry, "user": "somebody", "path": "/theirs"},
               {**entry, "type": "fileset", "path": "/shared", "block_usage": 1,
                "block_limit": "4096"}]
    write_files(machine.folder, {"q.json": json.dumps(
        {"version": 1, "timestamp": time.time() - age, "quotas": entries})})
    machine.site(f"quota_files: [{machine.folder}/q.json]")
    return machine.ask()


@pytest.mark.parametrize("age, severity", [(60, "error"), (9 * 86400, "warning")])
def test_ondemands_file(machine, age, severity):
    full, shared = ondemand(machine, age)["quotas"]
    assert full["severity"] == severity and "2 MB of 2 MB" in full["message"]
    assert "figures are from" in full["message"] and "2 MB of 4 MB" in shared["message"]


def test_a_live_quota_wins_over_ondemands(machine):
    machine.tools(quota=table(ROOMY))
    assert ondemand(machine, 60)["kinds"] == ["quota-ok", "quota-ok"]


@pytest.mark.parametrize("content", [None, "{", '{"version": 2, "quotas": []}',
                                     json.dumps({"quotas": [{"user": ME, "path": "/x"}]})])
def test_a_bad_ondemand_file_is_a_failure(machine, content):
    write_files(machine.folder, {"q.json": content} if content else {})
    machine.site(f"quota_files: [{machine.folder}/q.json]")
    reply = machine.ask()
    assert (reply["statuses"], reply["kinds"]) == ({"quota": "failed"}, ["quota-unknown"])


def test_caches_are_named_largest_first_and_only_when_needed(machine):
    machine.settings("deadline = 30 s")
    write_files(machine.home, {".cache/pip/a": os.urandom(2 ** 20), "env/python": b"",
                               ".cache/huggingface/hub/m": os.urandom(3 * 2 ** 20)})
    write_files(machine.folder, {"elsewhere/cache/a": os.urandom(2 ** 22)})
    (machine.home / ".apptainer").symlink_to(machine.folder / "elsewhere")
    (machine.home / ".cache/pip/link").symlink_to(machine.folder / "elsewhere")
    (machine.home / ".conda/pkgs").mkdir(parents=True)
    os.link(machine.home / "env/python", machine.home / ".conda/pkgs/python")
    machine.tools(quota=table(ROOMY))
    assert machine.ask()["quotas"][0]["fix"] == []

    machine.tools(quota=table(FULL))
    finding = machine.ask()["quotas"][0]
    assert "Hugging Face cache takes 3 MB. The pip cache takes 1 MB." in finding["message"]
    remove, purge, listing = (shlex.split(fix) for fix in finding["fix"])
    assert f"{machine.home}/.cache/huggingface/hub" in remove and listing[0] == "du"
    assert purge == ["pip", "cache", "purge", "--cache-dir", f"{machine.home}/.cache/pip"]
    assert all("delete" in note for note in finding["fix_notes"])


def test_a_huge_cache_is_cut_short_and_hides_no_other(machine):
    write_files(machine.home, {".cache/pip/a": b"x", ".conda/pkgs/a": b"x"})
    for number in range(10100):
        os.mknod(machine.home / f".conda/pkgs/{number}")
    machine.settings("deadline = 30 s")
    machine.tools(quota=table("1 0 0 0 99 0 100 0"))
    message = machine.ask()["quotas"][0]["message"]
    assert "conda cache holds at least" in message and "pip cache holds 1 file." in message
