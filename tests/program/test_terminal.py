"""Output on a real pseudo-terminal."""

import fcntl
import os
import pty
import re
import struct
import termios
import unicodedata

import pytest

from product import LANGUAGES, ask, hpchelp


def on_terminal(columns, *args, **env):
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 50, columns, 0, 0))
    assert hpchelp("--no-probe", *args, stdout=theirs, env=env).returncode == 0
    os.close(theirs)
    output = b""
    try:
        while True:
            output += os.read(ours, 65536)
    except OSError:  # how a pseudo-terminal ends
        os.close(ours)
    return output.decode("utf-8").replace("\r\n", "\n")


def width(line):
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in line)


def test_colour_only_on_a_terminal():
    assert "\x1b[" in on_terminal(80, "show", "cancel-job")
    assert "\x1b" not in on_terminal(80, "show", "cancel-job", NO_COLOR="1")
    assert "\x1b" not in on_terminal(80, "show", "cancel-job", TERM="dumb")
    assert "\x1b" not in on_terminal(80, "show", "cancel-job", "--color=never")
    assert "\x1b" not in hpchelp("show", "cancel-job").stdout
    assert "\x1b[" in hpchelp("show", "cancel-job", "--color=always").stdout


@pytest.mark.parametrize("columns", [40, 60, 80, 160])
@pytest.mark.parametrize("lang", LANGUAGES)
def test_text_wraps_and_commands_do_not(lang, columns):
    command = re.search("squeue --me.*", ask("show", "job-pending")["answers"][0]["text"]).group()
    lines = on_terminal(columns, "--lang", lang, "show", "job-pending", NO_COLOR="1").splitlines()
    assert command in [line.strip() for line in lines]
    for line in lines:
        assert width(line) <= min(columns, 100) or line.strip() == command
        assert not line.strip().startswith(tuple("。、ー）」ッョ")) and line == line.rstrip()
