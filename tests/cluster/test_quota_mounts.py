"""The quota check on real mounts, each in a private namespace. No scheduler is needed."""

import os
import sys
from pathlib import Path

import pytest

from product import BUILD, build_pack, reply_of, run

needs_fuse = pytest.mark.skipif(not os.path.exists("/dev/fuse"), reason="this kernel has no FUSE")
FUSE = [sys.executable, Path(__file__).with_name("fuse_mount.py")]


def doctor(home, *options):
    return ["env", "-i", f"PATH={home}/bin", f"HOME={home}", BUILD / "bin/hpchelp", "--json",
            *options, "doctor", "quota"]


def on_tmpfs(folder, options, script, command):
    setup = f'mount -t tmpfs -o {options} tmpfs "$0" && (cd "$0"; {script}); exec "$@"'
    return reply_of(run(["unshare", "--mount", "sh", "-c", setup, folder, *command]))


@pytest.fixture
def home(tmp_path):
    (tmp_path / "my home").mkdir()
    return tmp_path / "my home"


@pytest.mark.parametrize("options, script, code, words, status", [
    ("size=4m", "cat /dev/zero >big", "filesystem-full", "4 MB of 4 MB", 1),
    ("size=4m", "head -c 3900k /dev/zero >big", "filesystem-nearly-full", "other people's", 0),
    ("nr_inodes=20", "touch $(seq 30)", "filesystem-full", "no inodes left", 1),
    ("size=4m", "true", "quota-unknown", "4 MB free of 4 MB", 0),
    ("size=4m", "cat /dev/zero >big; mount -o remount,ro .", "quota-unknown", "read-only", 0),
])
def test_a_tmpfs_home_behind_a_link(home, options, script, code, words, status):
    link = home.with_name("link")
    link.symlink_to(home)
    reply = on_tmpfs(home, options, script, doctor(link))
    assert (reply["codes"][0], reply["exit"]) == (code, status)
    assert words in reply["findings"][0]["message"]


def test_the_fix_for_a_full_home_frees_it(home):
    fill = "mkdir -p .cache/huggingface/hub; cat /dev/zero >.cache/huggingface/hub/model"
    finding = on_tmpfs(home, "size=4m", fill, doctor(home))["findings"][0]
    assert "The Hugging Face cache takes 4 MB." in finding["message"]
    assert on_tmpfs(home, "size=4m", f"{fill}; {finding['fix'][0]}", doctor(home))["exit"] == 0


@needs_fuse
def test_a_hung_mount_spoils_only_itself(home, tmp_path):
    dead = tmp_path / "dead"
    dead.mkdir()
    site = f"name: X\nfilesystems: [{{role: scratch, path: {dead}/$USER}}]"
    index = build_pack(tmp_path, {"site.yaml": site})
    reply = on_tmpfs(home, "size=4m", "cat /dev/zero >big",
                     [*FUSE, "hung", dead, *doctor(home, "--db", index)])
    assert reply["codes"][:2] == ["filesystem-full", "filesystem-unreachable"]
    assert reply["statuses"] == {"quota": "timeout"}
    assert str(dead) in reply["findings"][1]["message"]


@needs_fuse
def test_a_hung_home_is_reported(home):
    reply = reply_of(run(["unshare", "--mount", *FUSE, "hung", home, *doctor(home)]))
    assert (reply["codes"], reply["exit"]) == (["filesystem-unreachable"], 3)
    question = doctor(home)[:-2] + ["disk quota exceeded"]
    reply = reply_of(run(["unshare", "--mount", *FUSE, "hung", home, *question]))
    assert (reply["codes"], reply["ids"][0]) == (["filesystem-unreachable"], "disk-quota")


@needs_fuse
def test_cephfs_is_known_by_its_type_and_a_parents_quota_counts(home):
    reply = reply_of(run(["unshare", "--mount", *FUSE, "ceph", home, *doctor(home / "alice")]))
    assert reply["codes"] == ["quota-nearly-full", "quota-ok"]
    parent, own = (finding["message"] for finding in reply["findings"])
    assert f"folder {home}," in parent and "977 kB of 1 MB (95%)" in parent
    assert "Files: 7 of 100" in own
