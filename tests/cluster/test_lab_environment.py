"""`doctor environment` for real users, with Slurm and sshd as the judges."""

import time

import pytest

HPCHELP = "/run/lab/opt/bin/hpchelp"
# sshd serves one connection on a pipe, so nothing listens.
LOGIN = ("ssh -F none -o BatchMode=yes -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null "
         "-i /run/lab/run/laptop -o 'ProxyCommand=/usr/sbin/sshd -i -f /dev/null -o UsePAM=no "
         "-h /run/lab/run/host' alice@login01 true")


def doctor(lab, *args, **options):
    return lab.ask("doctor", "environment", *args, **options)


def eventually(holds):
    deadline = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def test_fresh_users_and_root_are_fine(lab):
    lab.sh("cp -r /etc/skel/. ~", user="bob")
    for user in ("alice", "bob", "root"):
        reply = lab.ask("doctor", user=user)
        assert [f for f in reply["findings"] if f["severity"] != "info"] == []
        assert (reply["statuses"]["environment"], reply["exit"]) == ("ok", 0)


@pytest.fixture(scope="module")
def keys(lab):
    lab.sh("mkdir -p /run/sshd; cd /run/lab/run; for name in host laptop; do "
           "ssh-keygen -q -t ed25519 -N '' -f $name; done", user="root")


@pytest.mark.parametrize("damage", [
    "true", "chmod 755 .ssh; chmod 644 .ssh/*", "chown root .ssh/*; chmod 644 .ssh/*",
    "chmod 757 .", "chmod 775 .", "chgrp bob .; chmod 775 .", "chmod 777 .ssh", "chmod 600 .ssh",
    "chmod 660 .ssh/*", "chmod 606 .ssh/*", "chmod 200 .ssh/*", "chown bob .ssh; chmod 755 .ssh",
    "install -d -o alice -m 777 open; mv .ssh open; ln -s open/.ssh .ssh",
])
def test_a_warning_means_that_sshd_refuses(lab, keys, damage):
    lab.sh("cd ~alice; rm -rf .ssh open; install -d -o alice -g alice -m 755 . .ssh; "
           "install -o alice -g alice -m 600 /run/lab/run/laptop.pub .ssh/authorized_keys; "
           + damage, user="root")
    findings = doctor(lab)["findings"]
    login = lab.run("sh", "-c", LOGIN, user="root")
    assert any(f["severity"] != "info" for f in findings) == (login.returncode != 0), login.stderr
    if findings and "chown bob" not in damage:
        lab.sh(findings[0]["fix"][0])
        assert doctor(lab)["findings"] == []
        lab.sh(LOGIN, user="root")


@pytest.mark.parametrize("damage, command, complaint", [
    ("touch .ssh/config; chmod 666 .ssh/config", "ssh -G login01", "Bad owner or permissions"),
    ("ssh-keygen -q -t ed25519 -N '' -f .ssh/k; chmod 640 .ssh/k", "ssh-keygen -y -f .ssh/k",
     "UNPROTECTED PRIVATE KEY"),
])
def test_what_the_client_refuses(lab, damage, command, complaint):
    lab.sh(f"mkdir -p .ssh; {damage}", user="bob")
    assert complaint in lab.run("sh", "-c", command, user="bob").stderr
    (finding,) = doctor(lab, user="bob")["findings"]
    lab.sh(f"{finding['fix'][0]} && {command}", user="bob")
    assert doctor(lab, user="bob")["findings"] == []


def test_a_variable_wins_over_the_script_until_the_fix(lab):
    lab.sh("printf '#!/bin/sh\\n#SBATCH -p debug\\n' >job.sh")
    (finding,) = doctor(lab, env=["SBATCH_PARTITION=cpu"])["findings"]
    where = "export SBATCH_PARTITION=cpu; {}; sbatch --test-only job.sh 2>&1"
    assert lab.sh(where.format("true")).endswith("partition cpu")
    assert lab.sh(where.format(finding["fix"][0])).endswith("partition debug")


def test_a_variable_with_a_foreign_account(lab):
    assert doctor(lab, env=["SBATCH_ACCOUNT=Physics"])["codes"] == ["variable-overrides"]
    assert lab.run("env", "SBATCH_ACCOUNT=x", "sbatch", "--test-only", "--wrap=true").returncode
    reply = doctor(lab, env=["SBATCH_ACCOUNT=x"])
    assert (reply["codes"], reply["exit"]) == (["variable-bad-account"], 1)
    lab.sh(f"export SBATCH_ACCOUNT=x; {reply['findings'][0]['fix'][0]}; "
           f"sbatch --test-only --wrap=true && {HPCHELP} doctor environment")


def test_staff_see_the_users_environment_and_not_their_own(lab):
    lab.sh("echo 'echo staff' >.bashrc", user="root")
    lab.sh("echo 'echo mine' >.bashrc")
    reply = doctor(lab, "--user", "alice", user="root", env=["SBATCH_QOS=x", "LMOD_CMD=x"])
    assert [f["evidence"] for f in reply["findings"]] == ["echo mine"]
    lab.sh("rm .bashrc; chmod 700 .")
    done = lab.hpchelp("doctor", "environment", "--user", "alice", user="bob")
    assert "ssh files could not be read" in " ".join(done.stdout.split())
    assert doctor(lab, "--user", "nosuchuser", user="root")["findings"] == []


def reconfigure(lab, edit):
    lab.sh(f"sed -i '{edit}' /etc/slurm/slurm.conf && scontrol shutdown slurmctld", user="root")
    eventually(lambda: lab.run("sh", "-c", "pgrep -x slurmctld").returncode)
    lab.sh("/run/lab/slurm/sbin/slurmctld", user="root")
    eventually(lambda: "UP" in lab.run("scontrol", "ping").stdout)


def test_a_missing_association_matters_only_where_it_is_enforced(lab):
    submit = ("sbatch", "--test-only", "--wrap=true")
    lab.sh("sacctmgr -i delete user bob", user="root")
    eventually(lambda: lab.run(*submit, user="bob").returncode)
    reply = doctor(lab, user="bob")
    assert (reply["codes"], reply["exit"]) == (["no-association"], 1)
    assert lab.ask("show", "project-account", user="bob")["codes"] == ["no-association"]

    reconfigure(lab, "$aPrivateData=users,usage")
    assert doctor(lab, user="bob")["codes"] == ["no-association"]
    reply = doctor(lab, "--user", "root", user="alice")
    assert reply["codes"] == [] and "account could not be checked" in str(reply["notes"])

    for edit in ("/^AccountingStorageEnforce/d; /^PrivateData/d",
                 "/^AccountingStorage/d; /^Priority/d"):
        reconfigure(lab, edit)
        eventually(lambda: lab.run(*submit, user="bob").returncode == 0)
        reply = doctor(lab, user="bob")
        assert (reply["codes"], reply["exit"]) == ([], 0)
