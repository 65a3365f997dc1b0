"""Scores the chat on files of tests/conversations, whose first lines tell their form.

    python3 tests/support/conversations.py tests/conversations/*.txt
"""

import re
import sys
from pathlib import Path

import pexpect

from chatting import Chat, menu, shown

Turn = tuple[str, list[str]]
FIRST_CHECK = re.compile(r"^(?=\S)(?=.*1).*\d\D+\d.*\n  \S", re.MULTILINE)


def read(path: Path) -> list[tuple[str, list[Turn]]]:
    conversations: list[tuple[str, list[Turn]]] = []
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("["):
            conversations.append((line.strip("[]"), []))
        elif line and not line.startswith("#"):
            typed, _, fitting = line.rpartition(" => ")
            conversations[-1][1].append((typed.replace("\\n", "\n"), fitting.split()))
    return conversations


def kinds(typed: str, reply: str, earlier: list[str]) -> set[str]:
    """All that the reply counts as. Nothing here depends on its language."""
    answer, offered = shown(reply), menu(reply)
    last = earlier[-1] if earlier else ""
    read_before = {shown(text) for text in earlier}
    holds = {
        answer or "": bool(answer),
        "small-talk": len(reply.strip().splitlines()) == 1,
        "walk": not offered and bool(FIRST_CHECK.search(reply)),
        "walk-on": not answer and len(reply.strip().splitlines()) > 2 and len(offered) < 2,
        "ticket": offered == ["ticket"],
        "other": not answer and len(offered) > 0 and not read_before & set(offered)
        and offered != ["ticket"],
        "picked": answer in menu(last),
        "more": answer in menu(last) or (answer is not None and answer == shown(last)),
    }
    if number := re.search(r"\d", typed):
        holds["picked"] = menu(last)[int(number[0]) - 1:][:1] == [answer]
    return {kind for kind, is_so in holds.items() if is_so}


def misses(lang: str, turns: list[Turn]) -> list[tuple[str, bool]]:
    """Each turn that went wrong, and whether it showed an answer as if it were sure."""
    wrong, earlier = [], []
    with Chat("--no-probe", env={"LANG": lang}) as chat:
        for typed, fitting in turns:
            try:
                chat.child.send(f"\x1b[200~{typed}\x1b[201~\r")
                reply = chat.reply().split("\n", typed.count("\n") + 1)[-1]
                found = kinds(typed, reply, earlier)
            except pexpect.EOF:
                chat.child.wait()
                reply, found = "", {"leave"}
            if not found & set(fitting):
                wrong.append((f"{typed!r} after {turns[len(earlier) - 1][0]!r}: wanted {fitting}, "
                              f"got {shown(reply) or menu(reply) or reply.strip()[:60]}",
                              bool(shown(reply))))
            earlier.append(reply)
    return wrong


def score(path: Path) -> tuple[int, int, int]:
    """Prints the misses and the sums. Gives the turns, those missed, and those missed firmly."""
    conversations = read(path)
    results = [misses(lang, turns) for lang, turns in conversations]
    wrong = [miss for result in results for miss in result]
    count = sum(len(turns) for _, turns in conversations)
    firm = sum(is_firm for _, is_firm in wrong)
    print(*(text for text, _ in wrong), sep="\n")
    print(f"{path.name}: {results.count([])} of {len(results)} conversations and "
          f"{count - len(wrong)} of {count} turns right; {firm} wrong answers given firmly")
    return count, len(wrong), firm


if __name__ == "__main__":
    for name in sys.argv[1:]:
        score(Path(name))
