"""Scores `hpchelp reply` on tests/tickets. `tickets.py [--misses]` prints the table."""

import sys
from collections import Counter
from dataclasses import dataclass

from product import ROOT, ask


@dataclass
class Ticket:
    lang: str
    answers: list[str]
    text: str


def load(name: str) -> list[Ticket]:
    tickets = []
    for entry in (ROOT / "tests/tickets" / f"{name}.txt").read_text("utf-8").split("\n=== ")[1:]:
        label, text = entry.split("\n", 1)
        lang, *answers = label.split()
        tickets.append(Ticket(lang, [answer for answer in answers if answer != "-"], text))
    return tickets


def score(name: str, as_question: bool = False, show_misses: bool = False) -> Counter[str]:
    """`as_question` gives the baseline: the whole ticket asked as one question."""
    counts: Counter[str] = Counter()
    for ticket in load(name):
        reply = (ask("--no-probe", "--", ticket.text) if as_question else
                 ask("--no-probe", "reply", "-", input=ticket.text.encode()))
        is_first = bool(set(reply["ids"][:1]) & set(ticket.answers))
        is_firm = reply["status"] == "answered"
        counts.update({"tickets": 1, "answerable": bool(ticket.answers), "first": is_first,
                       "in three": bool(set(reply["ids"]) & set(ticket.answers)),
                       "right draft": is_firm and is_first, "wrong draft": is_firm and not is_first,
                       "language": reply["lang"] == ticket.lang})
        if show_misses and (is_firm != is_first or is_first != bool(ticket.answers)):
            print(ticket.lang, ticket.answers, reply["lang"], reply["status"], reply["ids"])
    return counts


if __name__ == "__main__":
    for table in ("tune", "held"):
        print(table, "reply", dict(score(table, show_misses=table == "tune" and
                                         "--misses" in sys.argv)))
        print(table, "as one question", dict(score(table, as_question=True)))
