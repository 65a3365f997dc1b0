"""PBS, on output recorded from OpenPBS and replayed by stand-ins for its commands."""

import getpass
import re
import shlex
import subprocess
import sys
import time

import pytest

from content import SLURM
from product import ROOT, ask, fake_tools, hpchelp, write_files

CAPTURES = ROOT / "tests/captures/openpbs"
REPLIES = {"qstat --version": "qstat.version", "qstat -Qf": "qstat-Qf", "qstat -Bf": "qstat-Bf",
           "pbsnodes -a": "pbsnodes-a.down"}
SLURM_WORDS = re.compile(r"[Pp]artition|[Ss]lurm|QOS|--(begin|time|mem|gres|signal)|COMPLETED|%j")
UNDELIVERED = "output-undelivered"


def capture(name):
    return (CAPTURES / f"{name}.txt").read_text(encoding="latin-1")


def jobs(name, **changes):
    """The records of a capture, with attributes replaced or added."""
    body = capture(name).split("\n", 1)[1].rsplit("[exit", 1)[0]
    found = [part for part in re.split(r"(?m)^(?=Job Id: )", body) if part]
    for key, value in changes.items():
        key = key.replace("__", ".")
        found = [re.sub(rf"(?m)^    {key} = .*\n(\t.*\n)*", "", part)
                 .replace("\n", f"\n    {key} = {value}\n", 1) for part in found]
    return found


def renumbered(record, number):
    return re.sub(r"Job Id: [^.]*", f"Job Id: {number}", record, count=1)


class Server:
    def __init__(self, folder, records=(), replies=None, user="pbsuser1"):
        self.folder, self.user = folder, user
        files = {"jobs": "\0".join(records), "calls": ""}
        for command, reply in {**REPLIES, **(replies or {})}.items():
            files[f"replies/{command}"] = reply if "[exit" in reply else capture(reply)
        write_files(folder, {name: text.encode("latin-1") for name, text in files.items()})
        script = f"exec {sys.executable} -S {ROOT}/tests/support/replayed_pbs.py {folder}"
        tools = {tool: f'{script} {tool} "$@"' for tool in ("qstat", "qselect", "pbsnodes")}
        write_files(folder, {"settings": "deadline = 30 s\n"})
        self.env = {"PATH": fake_tools(folder / "bin", **tools), "HOME": folder,
                    "HPCHELP_CONF": folder / "settings", "PBS_CONF_FILE": folder / "pbs.conf"}

    def ask(self, *args):
        reply = ask("--user", self.user, *args, env=self.env)
        for finding in reply["findings"]:
            said = " ".join([finding["message"], *finding["fix"]])
            assert not SLURM.search(said) and not SLURM_WORDS.search(said), said
        return reply

    def text(self, *args):
        return hpchelp("--user", self.user, *args, env=self.env).stdout

    def calls(self):
        return (self.folder / "calls").read_text().splitlines()


def ask_about(folder, records, **options):
    owner = re.search(r"Job_Owner = (\w+)", records[0])[1]
    return Server(folder, records, user=owner, **options).ask("job", records[0].split()[2])


CASES = {
    "array.qstat-xf": (["job-failed"], ["qstat -xt '36[].pbs-head'"]),
    "array.qstat-xft": (["job-failed", "job-completed"], []),
    "array.running.qstat-f": (["job-running"], ["qstat -t '36[].pbs-head'"]),
    "copyback-array.qstat-xf": (["job-state-unknown"], ["qstat -xt '7[].pbs-head'"]),
    "copyback-array.qstat-xft": ([UNDELIVERED], None),
    **{f"{name}.qstat-xf": ([UNDELIVERED], None) for name in (
        "copyback", "copyback-bashrc", "copyback-hostkey", "copyback-nodir", "copyback-o-only",
        "copyback-passphrase", "copyback-stderr", "copyback-usecp-nodir", "keep-oed-unmapped")},
    **{f"{name}.qstat-xf": (["job-completed"], []) for name in (
        "normal", "usecp", "localhost-path", "keep-oed-localhost", "keep-oed-usecp")},
    "keep-oe.qstat-xf": (["job-completed", "output-kept"], []),
    "keep-oe-with-o.qstat-xf": (["job-completed", "output-kept"], []),
    "deleted-queued.qstat-xf": (["job-cancelled"], []),
    "deleted-running.qstat-xf": (["job-cancelled"], []),
    "depend-failed.qstat-xf": (["dependency-never"], []),
    "exit127.qstat-xf": (["job-command-not-found"], []),
    "exit3.qstat-xf": (["job-failed"], []),
    "no-home.qstat-xf": (["job-failed"], []),
    "segv.qstat-xf": (["job-segfault"], []),
    "walltime.qstat-xf": (["job-time-limit"], []),
    "held-depend.qstat-f": (["dependency"], []),
    "held-system.qstat-f": (["launch-failed-held"], []),
    "held-user.qstat-f": (["held-user"], ["qrls 28.pbs-head"]),
    **{name: (["held-user"], None) for name in (
        "numeric-name.qstat-f", "odd-env.qstat-f", "odd-env-V.qstat-f", "odd-env-V.qstat-fw")},
    "never-mem.qstat-f": (["partition-config"],
                          ["qalter -l select=1:ncpus=1:mem=23gb 20.pbs-head", "qdel 20.pbs-head"]),
    "never-ncpus.qstat-f": (["partition-config"],
                            ["qalter -l select=1:ncpus=24 18.pbs-head", "qdel 18.pbs-head"]),
    "never-ngpus.qstat-f": (["partition-config"],
                            ["qalter -l select=1:ncpus=1:ngpus=1 19.pbs-head", "qdel 19.pbs-head"]),
    "never-nodes.qstat-f": (["partition-node-limit"],
                            ["qalter -l select=2:ncpus=1 21.pbs-head", "qdel 21.pbs-head"]),
    "queue-not-started.qstat-f": (["partition-down"], ["qmove workq 23.pbs-head"]),
    "queued-ncpus.qstat-f": (["waiting-resources"], []),
    "queued-ngpus.qstat-f": (["waiting-resources"], []),
    "queued-node-offline.qstat-f": (["nodes-down"], ["qalter -l select=1:ncpus=1 56.pbs-head"]),
    **{f"running.{form}": (["job-running", "gpu-allocated"], [])
       for form in ("qstat-f", "qstat-fw", "qstat-f.other-user")},
    "stagein-fail.qstat-f": (["stage-in-failed"], ["qdel 15.pbs-head"]),
    "stagein-fail.qstat-xf": (["stage-in-failed"], ["qdel 15.pbs-head"]),
    "user-resource-limit.qstat-f": (["limit-exceeded"], [
        "qmove workq 27.pbs-head", "qalter -l select=1:ncpus=1 27.pbs-head", "qdel 27.pbs-head"]),
    "user-run-limit.qstat-f": (["limit-reached"], []),
    "waiting.qstat-f": (["begin-time"], ['qalter -a "$(date +%Y%m%d%H%M)" 30.pbs-head']),
}


@pytest.mark.parametrize("name", CASES)
def test_each_recorded_job_gets_its_finding(tmp_path, name):
    codes, fixes = CASES[name]
    reply = ask_about(tmp_path, jobs(name))
    assert reply["codes"] == codes
    first = reply["findings"][0]
    assert fixes is None or first["fix"] == fixes
    assert reply["exit"] == (first["severity"] == "error")


def ago(seconds):
    return time.asctime(time.gmtime(time.time() - seconds))


def test_undelivered_files_are_located_and_fetched(tmp_path):
    (finding,) = ask_about(tmp_path, jobs("copyback-stderr.qstat-xf"))["findings"]
    paths = ["/var/spool/pbs/undelivered/48.pbs-head.OU", "/var/spool/pbs/spool/48.pbs-head.ER"]
    assert all(part in finding["message"] for part in ("node01", *paths))
    assert finding["fix"][0] == f"scp -p node01:{paths[0]} node01:{paths[1]} ."
    assert (finding["job"], finding["answer"]) == ("48.pbs-head", "pbs-post-job-error")


@pytest.mark.parametrize("changes, file", [
    ({"Join_Path": "oe"}, "OU"), ({"Join_Path": "eo"}, "ER"), ({"Keep_Files": "o"}, "ER")])
def test_a_single_file_is_in_undelivered(tmp_path, changes, file):
    (finding,) = ask_about(tmp_path, jobs("copyback.qstat-xf", **changes))["findings"]
    assert finding["fix"][0] == f"scp -p node01:/var/spool/pbs/undelivered/2.pbs-head.{file} ."


@pytest.mark.parametrize("count", (2, 30))
def test_the_small_job_copies_the_files_of_subjobs(tmp_path, count):
    parent, subjob, _ = jobs("copyback-array.qstat-xft")
    names = [f"7[{index}].pbs-head.OU" for index in range(1, count + 1)]
    write_files(tmp_path, {"pbs.conf": f"PBS_HOME={tmp_path}/home\n", "work/.keep": "",
                           **{f"home/undelivered/{name}": "x" for name in names}})
    records = [parent, *(renumbered(subjob, name.split(".")[0]) for name in names)]
    (finding,) = ask_about(tmp_path, records)["findings"]
    path = f"{fake_tools(tmp_path / 'node', qsub='sh')}:/usr/bin:/bin"
    subprocess.run(["/bin/bash", "-c", finding["fix"][1]], check=True,
                   env={"PATH": path, "PBS_O_WORKDIR": str(tmp_path / "work")})
    assert {file.name for file in (tmp_path / "work").glob("7*")} == set(names)
    assert shlex.split(finding["fix"][0])[2].startswith(f"node01:{tmp_path}/home/undelivered/7\\[")


def test_a_failure_and_its_lost_output_are_both_told(tmp_path):
    reply = ask_about(tmp_path, jobs("exit3.qstat-xf", Stageout_status=0))
    assert sorted(reply["codes"]) == ["job-failed", UNDELIVERED]
    assert "succeeded" not in str(reply["findings"])


@pytest.mark.parametrize("seconds, code", [(-60, "job-completing"), (60, "output-delayed")])
def test_only_a_job_that_lingers_in_e_is_a_warning(tmp_path, seconds, code):
    reply = ask_about(tmp_path, jobs("copyback.exiting.qstat-f", mtime=ago(seconds)))
    assert reply["codes"] == [code]
    assert ("pbs/spool/2.pbs-head.OU" in reply["findings"][0]["message"]) == (seconds > 0)


@pytest.mark.parametrize("status, code, words", [
    (-1, "job-failed", "never ran"), (-10, "job-failed", "group id"), (-17, "job-failed", "hook"),
    (-14, "job-node-failure", "lost"), (-25, "job-failed", "ncpus"), (-99, "job-failed", "-99"),
    (-26, "job-out-of-memory", "vmem"), (-27, "job-out-of-memory", "mem=4096mb"),
    (-28, "job-time-limit", "cput"), (-29, "job-time-limit", "walltime=48:00:00"),
    (271, "job-signal", "SIGTERM"), (265, "job-signal", "SIGKILL"), (267, "job-segfault", "11"),
    (138, "job-signal", "qsig")])
def test_exit_statuses(tmp_path, status, code, words):
    (finding,) = ask_about(tmp_path, jobs(
        "exit3.qstat-xf", Exit_status=status, Resource_List__mem="2gb",
        Resource_List__walltime="24:00:00"))["findings"]
    assert finding["code"] == code and words in finding["message"]


@pytest.mark.parametrize("comment, code", [
    ("Not Running: Job would conflict with reservation or top job", "waiting-priority"),
    ("Not Running: Job would cross dedicated time boundary", "maintenance"),
    ("Not Running: Number of concurrent running subjobs limit reached", "array-task-limit"),
    ("Not Running: Server per-group limit reached on resource ncpus", "limit-reached"),
    ("Can Never Run: Insufficient amount of resource: arch", "partition-config"),
    ("Not Running: Something new", "waiting-unknown")])
def test_other_comments_of_the_scheduler(tmp_path, comment, code):
    (finding,) = ask_about(tmp_path, jobs("queued-ncpus.qstat-f", comment=comment))["findings"]
    assert (finding["code"], finding["evidence"]) == (code, comment)


def test_a_hold_or_deletion_by_staff_is_not_blamed_on_the_user(tmp_path):
    (held,) = ask_about(tmp_path, jobs("held-user.qstat-f", Hold_Types="uo"))["findings"]
    assert (held["code"], held["fix"]) == ("held-admin", [])
    deleted = jobs("deleted-running.qstat-xf", comment="Job run and terminated by root@pbs-head")
    assert ask_about(tmp_path, deleted)["codes"] == ["job-cancelled-by-other"]


def test_a_dependency_on_a_stuck_job(tmp_path):
    parent = renumbered(jobs("never-mem.qstat-f")[0], 16)
    assert ask_about(tmp_path, [*jobs("held-depend.qstat-f"), parent])["codes"] == [
        "dependency-blocked"]


def test_the_users_own_log_is_quoted(tmp_path):
    line = capture("exit127.job-stderr").splitlines()[1]
    write_files(tmp_path, {"notfound.sh.e33": line + "\n"})
    records = jobs("exit127.qstat-xf", Job_Owner=f"{getpass.getuser()}@front-end", stime=ago(9),
                   Error_Path=f"front-end:{tmp_path}/notfound.sh.e33")
    (finding,) = Server(tmp_path, records, user=getpass.getuser()).ask("job", "33")["findings"]
    assert (finding["evidence"], finding["line"]) == (line, 1)


@pytest.mark.parametrize("args, job", [
    (["job", "2"], "2"), (["job", "2.pbs-h*"], "2"), (["job", "7[2]"], "7[2]"),
    (["job", "7[]"], "7[1]"), (["job", "7"], "7[1]"), (["job", "7[2].pbs-head"], "7[2]"),
    (["where is the output of 2.pbs-head?"], "2"), (["why did job 7[2] fail"], "7[2]"),
    (["where is the output of job 2"], "2"), (["ジョブ7[2]の出力がない"], "7[2]")])
def test_ids_in_commands_and_questions(tmp_path, args, job):
    records = [*jobs("copyback.qstat-xf", obittime=ago(9)), *jobs("copyback-array.qstat-xft")]
    (finding,) = Server(tmp_path, records, user="pbsuser2").ask(*args)["findings"]
    assert (finding["code"], finding["job"]) == (UNDELIVERED, f"{job}.pbs-head")


@pytest.mark.parametrize("given", ("99999", "7[", "7[1;id]", "1_2"))
def test_unknown_jobs(tmp_path, given):
    reply = Server(tmp_path).ask("job", given)
    assert (reply["exit"], reply["error"]["code"]) == (2, "unknown-job")


def test_a_job_hidden_from_other_users_is_unknown(tmp_path):
    assert Server(tmp_path, replies={"qstat": "[exit 0]\n"}).ask("job", "16")["exit"] == 2


def test_output_that_is_not_pbs_is_a_failure(tmp_path):
    reply = Server(tmp_path, replies={"qstat": "Job Id:\t16\n[exit 0]\n"}).ask("job", "16")
    assert (reply["codes"], reply["exit"], reply["statuses"]) == ([], 3, {"jobs": "failed"})


@pytest.mark.parametrize("question, name, code", [
    ("where is my output file", "copyback.qstat-xf", UNDELIVERED),
    ("where is my output file", "copyback.exiting.qstat-f", "output-delayed"),
    ("PBS job stays in state E", "copyback.exiting.qstat-f", "output-delayed"),
    ("why is my job held", "held-depend.qstat-f", "dependency"),
    ("why did my job fail", "depend-failed.qstat-xf", "dependency-never")])
def test_a_cause_shows_where_it_is_not_suspected(tmp_path, question, name, code):
    server = Server(tmp_path, jobs(name, obittime=ago(90), Job_Owner="pbsuser1@front-end"))
    assert server.ask(question)["codes"] == [code]


def test_history_switched_off(tmp_path):
    server = Server(write_files(tmp_path, {"no-history": ""}), jobs("held-user.qstat-f"))
    assert server.ask("job", "28")["codes"] == ["held-user"]
    lost = server.ask("job", "1")
    assert (lost["codes"], lost["exit"]) == (["job-history-off"], 3)
    mine = server.ask("job")
    assert (mine["codes"], mine["exit"]) == (["held-user"], 0)
    assert mine["statuses"]["accounting"] == "unavailable"


@pytest.mark.parametrize("name, code, words", [
    ("qstat.server-down", "server-unreachable", "refuses"),
    ("qstat.no-route", "server-unreachable", "firewall"),
    ("qstat.server-name-unresolved", "server-unresolved", "pbs-hea"),
    ("qstat.no-conf", "server-unconfigured", "PBS_CONF_FILE")])
def test_a_server_out_of_reach(tmp_path, name, code, words):
    replies = dict.fromkeys(("qstat", "qselect", "qstat -Qf", "qstat -Bf"), name)
    replies["pbsnodes -a"] = "pbsnodes.server-down" if "down" in name else name
    server = Server(tmp_path, replies=replies)
    for args in (["job", "16"], ["job"], ["doctor", "partitions"]):
        reply = server.ask(*args)
        assert (reply["codes"], reply["exit"]) == ([code], 3)
        assert words in server.text(*args)
    assert ("15001" in reply["findings"][0]["message"]) == (code == "server-unreachable")
    assert server.ask("qsub: cannot connect to server")["codes"] == [code]


def test_a_failing_second_command_leaves_the_rest(tmp_path):
    broken = dict.fromkeys(("pbsnodes -a", "qstat -Qf", "qselect"), "no\n[exit 1]\n")
    records = [*jobs("never-ncpus.qstat-f"), *jobs("user-resource-limit.qstat-f")]
    reply = Server(tmp_path, records, {**broken, "qstat -u pbsuser1": "qstat-u"}).ask("job")
    never, limit = reply["findings"]
    assert never["fix"] == ["qdel 18.pbs-head"] and "could not be read" in limit["message"]
    assert reply["statuses"]["partitions"] == "failed"


def test_queues_and_gpus(tmp_path):
    server = Server(tmp_path, replies={"pbsnodes -a": "pbsnodes-a"})
    text = server.text("doctor", "partitions")
    assert re.search(r"workq\*", text) and re.search(r"short +1 h +2 +4 ", text)
    assert "private" not in text and not re.search("Partition", text)
    (free,) = server.ask("show", "gpu-availability")["findings"]
    assert "0 of 1" in free["message"]
    empty = Server(tmp_path, replies={"pbsnodes -a": "pbsnodes-a.no-nodes"})
    assert empty.ask("doctor", "partitions")["exit"] == 0


def test_a_limit_that_is_set_twice(tmp_path):
    reply = ask_about(tmp_path, jobs("user-run-limit.qstat-f"),
                      replies={"qstat -Qf": "qstat-Qf.duplicate-keys"})
    assert "The limit is 1 running job." in reply["findings"][0]["message"]


def test_a_job_in_a_gpu_queue_without_a_gpu(tmp_path):
    nodes = capture("pbsnodes-a").replace("Mom = node01", "queue = workq")
    server = Server(tmp_path, jobs("queued-ncpus.qstat-f"), {"pbsnodes -a": nodes})
    finding = server.ask("doctor", "gpu")["findings"][0]
    assert finding["code"] == "gpu-not-requested"
    assert finding["fix"] == ["qalter -l select=1:ncpus=24:ngpus=1 22.pbs-head"]


def test_calls_do_not_grow_with_the_jobs(tmp_path):
    kinds = [jobs("never-mem.qstat-f")[0], jobs("held-depend.qstat-f")[0],
             jobs("exit3.qstat-xf", obittime=ago(9))[0], jobs("copyback.qstat-xf")[0]]
    counts = []
    for size in (4, 800):
        server = Server(tmp_path, [renumbered(kinds[n % 4], 100 + n) for n in range(size)])
        assert server.ask("job")["codes"] == ["partition-config", "job-failed", "dependency"]
        counts.append(len(server.calls()))
    assert counts == [8, 8]


def test_hostile_values_stay_text(tmp_path):
    forged = ("    Exit_status = 1\n\nJob Id: 9.pbs-head\n"
              "    Job_Owner = pbsuser1@x\n    job_state = R")
    (record,) = jobs("odd-env-V.qstat-f", Job_Name="caf\xe9\x1b[31m$(id)",
                     comment="\xff\x1b]0;x\x07")
    server = Server(tmp_path, [record.replace("    job_state = F", forged)])
    assert server.ask("job")["codes"] == ["held-user"]
    assert "$(id)" in server.text("job") and "\x1b" not in server.text("job")
    reply = ask_about(tmp_path, jobs("copyback.qstat-xf", exec_host="-oProxyCommand=x/0"))
    assert not any("ProxyCommand" in fix for finding in reply["findings"] for fix in finding["fix"])
    assert reply["codes"] == [UNDELIVERED]


def test_a_question_without_a_probe_starts_nothing(tmp_path):
    server = Server(tmp_path)
    assert "qsub" in server.text("show", "submit-job") and server.calls() == []


@pytest.mark.parametrize("tools, name", [
    ({"qstat": "exit 9", "qconf": "exit 9"}, "Grid Engine"),
    ({"bsub": "exit 9", "bjobs": "exit 9"}, "LSF"),
    ({"qstat": "exit 9", "pbsnodes": "exit 9", "momctl": "exit 9"}, "Torque"),
    ({"qstat": "echo Version: 6.1.3 >&2", "pbsnodes": "exit 9"}, "Torque")])
def test_other_schedulers_are_named_and_not_read(tmp_path, tools, name):
    reply = ask("job", "5", env={"PATH": fake_tools(tmp_path, **tools)})
    assert (reply["codes"], reply["exit"]) == (["scheduler-unsupported"], 3)
    assert name in reply["findings"][0]["message"]
    assert set(reply["statuses"].values()) == {"unavailable"}


def test_the_first_scheduler_on_the_path_counts(tmp_path):
    pbs = fake_tools(tmp_path / "pbs", qstat="true", pbsnodes="true", qmgr="true")
    wrappers = fake_tools(tmp_path / "wrappers", qstat="true", pbsnodes="true", bsub="true")
    slurm = fake_tools(tmp_path / "slurm", squeue="true")
    for first, second, command in ((pbs, slurm, "qdel"), (slurm, pbs, "scancel"),
                                   (wrappers, slurm, "scancel")):
        reply = ask("--no-probe", "show", "cancel-job", env={"PATH": f"{first}:{second}"})
        assert command in reply["answers"][0]["text"] and not reply["findings"]


def test_the_banner(tmp_path):
    server = Server(tmp_path, [*jobs("never-mem.qstat-f"),
                               *jobs("copyback.qstat-xf", obittime=ago(9), Job_Owner="pbsuser1@x")])
    write_files(tmp_path, {"settings": "banner_deadline = 1 min\noff = quota\n"})
    server.env["TMPDIR"] = tmp_path
    assert server.ask("banner")["codes"] == ["partition-config", UNDELIVERED]
