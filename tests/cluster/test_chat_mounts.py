"""The chat with its home on a dead or a full mount, in a private namespace."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from chatting import Chat, shown
from product import BUILD

PRIVATELY = (shutil.which("unshare"), "--mount")


def converse(home, *wrapper):
    """Everything that touches the home directory gets its turn."""
    program = (*PRIVATELY, *wrapper, "env", "PATH=/nonexistent", BUILD / "bin/hpchelp")
    with Chat("--no-probe", program=program,
              env={"PATH": os.environ["PATH"], "HOME": home, "HPCHELP_HISTORY": None}) as chat:
        replies = [chat.opening] + [chat.say(line) for line in (
            "show scratch", "how do I cancel a job", "not that", "history", "history clear",
            "history off", "banner off", "lang es", "ticket", "show modules")]
        assert chat.line_after("show job-pen\t") == "show job-pending"
    assert [shown(replies[at]) for at in (1, 2, -1)] == ["scratch", "cancel-job", "modules"]
    assert "módulo" in replies[-1]
    assert "".join(replies).count("history cannot be saved") == 1


@pytest.mark.skipif(not os.path.exists("/dev/fuse"), reason="this kernel has no FUSE")
def test_a_hung_home(tmp_path):
    converse(tmp_path, sys.executable, Path(__file__).with_name("fuse_mount.py"), "hung", tmp_path)


@pytest.mark.parametrize("options", ["nr_inodes=1", "ro"])
def test_a_full_or_read_only_home(tmp_path, options):
    converse(tmp_path, "sh", "-c", f'mount -t tmpfs -o {options} none "$HOME" && exec "$@"', "sh")
