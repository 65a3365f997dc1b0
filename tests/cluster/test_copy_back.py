"""`doctor copy-back` and `doctor ssh` against real sshds, with the MoM's scp as the judge."""

import pytest

from product import ROOT, fake_tools, write_files
from ssh_lab import FRONT, NODE, start_hosts

CHECK = f"doctor copy-back --node {NODE}"
IN_JOB = f"PBS_JOBID=7.head PBS_O_HOST={FRONT} PBS_O_WORKDIR=/home/alice/work"
KEY = "~/.ssh/id_ed25519"
LIST = "~/.ssh/authorized_keys"
LOCK = f"ssh-keygen -q -p -N 'a secret' -f {KEY}"
AGENT = "ssh-agent sh -c 'ssh-add -q ~/moved && exec \"$@\"' sh"


@pytest.fixture(scope="module")
def hosts(tmp_path_factory):
    yield from start_hosts(tmp_path_factory.mktemp("ssh"))


@pytest.fixture
def front(hosts):
    hosts[0].reset(hosts[1])
    hosts[1].reset(hosts[0])
    return hosts[0]


@pytest.fixture
def node(hosts, front):
    return hosts[1]


def copies(node, folder="/home/alice/work"):
    return node.run(f"scp -Brvp /run/host/job.OU alice@{FRONT}:{folder}/job.o7").returncode == 0


def logins(host):
    return host.log().count("Connection from")


def test_a_healthy_way_is_tested_once_and_nothing_is_written(front, node):
    for host in (front, node):
        host.sh("rm ~/.ssh/known_hosts; printf '%s\\n' 'StrictHostKeyChecking accept-new' "
                "'ControlMaster auto' 'ControlPath ~/.ssh/socket' 'ControlPersist 5' "
                "> ~/.ssh/config; echo 'echo harmless >&2' > ~/.bashrc")
    before = front.files(), node.files()
    counts = logins(front), logins(node)
    reply = front.ask(CHECK)
    assert (reply["codes"], reply["exit"]) == (["copy-back-ok"], 0)
    assert (logins(front), logins(node)) == (counts[0] + 1, counts[1] + 2)
    assert node.ask("doctor copy-back", IN_JOB)["codes"] == ["copy-back-ok"]
    assert node.ask(f"doctor copy-back --node {FRONT}")["codes"] == ["copy-back-ok"]
    assert logins(node) == counts[1] + 2
    assert front.ask(f"doctor ssh --node {NODE}")["codes"] == ["ssh-ok"]
    assert (front.files(), node.files()) == before
    node.sh("sed -i /Control/d ~/.ssh/config")
    assert copies(node)


@pytest.mark.parametrize("code, where, damage", [
    ("ssh-key-not-authorised", FRONT, f"printf '# none' > {LIST}"),
    ("ssh-key-commented", FRONT, f"sed -i 's/^/# /' {LIST}"),
    ("ssh-key-missing", NODE, f"rm {KEY}*"),
    ("ssh-passphrase", NODE, LOCK),
    ("home-permissions", FRONT, "chmod 770 ~"),
    ("ssh-permissions", FRONT, "chmod 777 ~/.ssh"),
    ("ssh-permissions", FRONT, f"chmod 666 {LIST}"),
    ("ssh-key-permissions", NODE, f"chmod 644 {KEY}"),
    ("ssh-config-permissions", NODE, "install -m 666 /dev/null ~/.ssh/config"),
    ("ssh-host-key-unknown", NODE, "rm ~/.ssh/known_hosts"),
    ("ssh-host-key-changed", NODE, f"echo {FRONT} $(cat {KEY}.pub) > ~/.ssh/known_hosts"),
    ("startup-prints", FRONT, "echo 'echo Welcome' > ~/.bashrc"),
    ("startup-prints", FRONT, "echo 'eval \"$(echo echo Welcome)\"' > ~/.bashrc"),
    ("copy-back-destination-unwritable", FRONT, "chmod 500 ~/work"),
])
def test_the_fix_makes_the_copy_work(front, node, code, where, damage):
    (front if where == FRONT else node).sh(damage)
    assert not copies(node)
    before = logins(front)
    reply = front.ask(CHECK)
    assert (reply["codes"], reply["exit"]) == ([code], 1)
    assert logins(front) <= before + 1
    front.sh(reply["findings"][0]["fix"][0])
    assert copies(node)


@pytest.mark.parametrize("code, damage", [
    ("copy-back-destination-missing", "rm -r ~/work"),
    ("startup-prints", "echo 'echo Welcome' > ~/.bashrc"),
])
def test_inside_a_job_it_goes_straight(front, node, code, damage):
    front.sh(damage)
    assert not copies(node)
    before = logins(node)
    reply = node.ask("doctor copy-back", IN_JOB)
    assert reply["codes"] == [code] and logins(node) == before
    node.sh(reply["findings"][0]["fix"][0])
    assert copies(node)


def test_the_node_admits_that_it_cannot_see_the_other_home(front, node):
    front.sh("chmod 777 ~/.ssh")
    finding, = node.ask("doctor copy-back", IN_JOB)["findings"]
    assert "look the same" in finding["message"] and "chmod go-w" in finding["fix"][1]


def test_a_path_stays_text(front, node):
    reply = node.ask("doctor copy-back", f"{IN_JOB}/\\'\\ \\$\\(touch\\ bad\\)\\\"")
    node.sh(reply["findings"][0]["fix"][0])
    assert (front.home / "work/' $(touch bad)\"").is_dir()
    assert front.ask(CHECK, "cd *bad*;")["codes"] == ["copy-back-ok"]
    assert not list(front.home.rglob("bad")) and not list(node.home.rglob("bad"))


def test_a_full_destination(front, node):
    front.sh("mkdir /run/small; mount -t tmpfs -o size=4k,mode=777 none /run/small", root=True)
    front.sh("echo > /run/small/old")
    assert not copies(node, "/run/small")
    reply = front.ask(CHECK, "cd /run/small;")
    assert reply["codes"] == ["copy-back-destination-full"]
    assert "/run/small/old" in front.sh(reply["findings"][0]["fix"][0])
    front.sh("rm /run/small/old")
    assert copies(node, "/run/small")


@pytest.mark.parametrize("code, damage", [
    ("ssh-refused", "echo 'Port 2222' >> /etc/ssh/ssh_config"),
    ("ssh-unreachable", "sed -i s/10.0.0.1/10.9.9.9/ /etc/hosts"),
    ("ssh-unresolved", f"sed -i /{FRONT}/d /etc/hosts"),
])
def test_the_network_is_for_staff(front, node, code, damage):
    node.sh(damage, root=True)
    assert not copies(node)
    finding, = front.ask(CHECK)["findings"]
    assert (finding["code"], finding["fix"]) == (code, [])
    assert "support" in finding["message"]


def test_an_agent_serves_only_the_hop(front, node):
    front.sh(f"mv {KEY} ~/moved; rm {KEY}.pub; echo 'ForwardAgent yes' > ~/.ssh/config")
    node.sh(f"cp {KEY} ~/moved; {LOCK}; echo 'echo \"$SSH_AUTH_SOCK\" >> ~/seen' > ~/.bashrc")
    assert front.ask(CHECK, AGENT)["codes"] == ["ssh-passphrase"]
    assert node.sh("cat ~/seen") == ""
    node.sh(f"{AGENT} ssh -o BatchMode=yes {FRONT} true")
    assert node.ask("doctor copy-back", f"{IN_JOB} {AGENT}")["codes"] == ["ssh-passphrase"]


def test_usecp_needs_no_login_but_a_directory_on_the_node(front, node):
    front.sh(f"rm {LIST}")
    node.sh("echo '$usecp *-FRONT:/home/alice/ /home/alice/mounted/' "
            ">> /run/host/pbs/mom_priv/config", root=True)
    before = logins(front)
    finding, = front.ask(CHECK)["findings"]
    assert (finding["code"], finding["file"]) == ("copy-back-destination-missing",
                                                  "/home/alice/mounted/work")
    front.sh(finding["fix"][0])
    assert front.ask(CHECK)["codes"] == ["copy-back-ok"] and logins(front) == before


@pytest.mark.parametrize("edit, status", [("/PBS_SCP/d", 3), ("s,/usr/bin,/gone,", 1)])
def test_the_node_s_pbs_scp_counts(front, node, edit, status):
    node.sh(f"sed -i {edit} /etc/pbs.conf", root=True)
    reply = front.ask(CHECK)
    assert (reply["codes"], reply["exit"]) == (["copy-back-no-scp"], status)


def test_a_closed_node_is_checked_by_the_printed_job(front, node):
    node.sh(f"rm {LIST}; {LOCK}")
    before = logins(node)
    reply = front.ask(CHECK)
    assert (reply["codes"][0], reply["exit"]) == ("copy-back-untested", 3)
    assert {finding["severity"] for finding in reply["findings"][1:]} <= {"info"}
    assert logins(node) == before + 1
    fake_tools(front.folder / "tools", qsub='echo "$@" > ~/options; cat')
    script = front.sh(reply["findings"][0]["fix"][0])
    assert f"-k oe -l select=1:ncpus=1:host={NODE}" in front.sh("cat ~/options")
    assert "has a passphrase" in node.run(f"export {IN_JOB}; {script}").stdout


def test_a_home_that_may_be_shared_is_suspected_when_the_hop_fails(front, node):
    for host in (front, node):
        host.sh(f"echo '#{front.user_key}' > {LIST}")
    reply = front.ask(CHECK)
    assert (reply["codes"], reply["exit"]) == (["ssh-key-commented", "copy-back-untested"], 3)
    assert "If the nodes share this home" in reply["findings"][0]["message"]


def replay_job(front, *edits):
    """qselect and qstat give a recorded job whose copy failed, moved to the lab's hosts."""
    record = (ROOT / "tests/captures/openpbs/copyback.qstat-xf.txt").read_text()
    record = record[record.index("Job Id"):record.index("[exit")].replace("\n\t", "")
    for old, new in (("front-end", FRONT), ("node01", NODE), ("pbsuser2", "alice"), *edits):
        record = record.replace(old, new)
    write_files(front.folder, {"record": record})
    fake_tools(front.folder / "tools", qselect='[ "$1" != -x ] || echo 2.pbs-head',
               qstat="cat /run/host/record")


def test_the_job_names_the_node_and_both_directories(front, node):
    replay_job(front, ("/home/alice/test.sh.e2", "/home/alice/errors/e2"))
    assert not copies(node, "/home/alice/errors")
    reply = front.ask("doctor copy-back")
    assert reply["codes"] == ["copy-back-destination-missing", "copy-back-ok"]
    front.sh(reply["findings"][0]["fix"][0])
    assert copies(node, "/home/alice/errors")
    assert front.ask(CHECK)["exit"] == 0


def test_a_job_s_host_is_only_a_name(front, node):
    replay_job(front, (f"{FRONT}:", "-oProxyCommand=id:"))
    before = logins(node)
    assert (front.ask("doctor copy-back")["exit"], logins(node)) == (3, before)


def test_nothing_else_connects(front, node):
    replay_job(front)
    before = logins(front), logins(node)
    for arguments in ("doctor", "doctor ssh", "job", "Post job file processing error"):
        assert front.ask(arguments)["error"] is None
        assert node.ask(arguments, IN_JOB)["error"] is None
    assert (logins(front), logins(node)) == before
