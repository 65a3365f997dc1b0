"""The chat, on a real pseudo-terminal."""

import re

import pexpect
import pyte

from product import BUILD

PROMPT = "hpchelp> "
ESCAPES = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]|\r")


class Chat:
    """As product.hpchelp: no scheduler on PATH, no home and no locale, unless `env` gives them."""

    def __init__(self, *args, env=None, program=(BUILD / "bin/hpchelp",), cwd=None):
        base = {"PATH": "/nonexistent", "HOME": "/nonexistent", "LC_ALL": "C", "TERM": "xterm",
                "HPCHELP_HISTORY": "off"}
        merged = {name: str(value) for name, value in {**base, **(env or {})}.items()
                  if value is not None}
        argv = [str(word) for word in (*program, *args)]
        self.child = pexpect.spawn(argv[0], argv[1:], env=merged, cwd=cwd, encoding="utf-8",
                                   dimensions=(50, 200), timeout=60, maxread=65536)
        self.child.delaybeforesend = None
        self.opening = self.reply()

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        try:
            if not failure and self.child.isalive():
                assert self.leave() == 0
        finally:
            self.child.close(force=True)

    def reply(self):
        """All up to the next prompt, which readline announces by asking for marked pastes."""
        self.child.expect_exact("\x1b[?2004h" + PROMPT)
        text = ESCAPES.sub("", self.child.before)
        assert "Sanitizer" not in text and "runtime error" not in text, text
        return text

    def say(self, keys):
        """The reply to a line, without its echo."""
        self.child.send(keys + "\r")
        return self.reply().partition("\n")[2]

    def line_after(self, keys):
        """The prompt's line as a terminal shows it once `keys` are typed. It is then erased."""
        self.child.send(keys + "~")
        self.child.expect_exact("~")
        screen = pyte.Screen(200, 50)
        pyte.Stream(screen).feed(PROMPT + self.child.before)
        self.say("\x15")
        return screen.display[screen.cursor.y].rstrip()[len(PROMPT):]

    def leave(self):
        self.child.sendeof()
        self.child.expect(pexpect.EOF)
        assert "Sanitizer" not in self.child.before, self.child.before
        return self.child.wait()


def menu(reply):
    """The names in the numbered list that ends a reply."""
    return re.findall(r"^  \d+\. .* \(([^()]+)\)$", reply, re.MULTILINE)


def shown(reply):
    """The id of the answer that a reply shows, or None."""
    ids = re.findall(r"^hpchelp show (\S+)$", reply, re.MULTILINE)
    return ids[0] if ids else None
