"""Scores `hpchelp reply` on tests/tickets. `tickets.py [--misses]` prints the table."""

import email.policy
import html
import sys
from collections import Counter
from dataclasses import dataclass
from email.message import EmailMessage

from product import ROOT, ask

CHARSETS = {"es": "iso-8859-1", "pt": "windows-1252", "sk": "windows-1250", "fr": "iso-8859-15",
            "en": "us-ascii", "ja": "iso-2022-jp"}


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


def as_mail(ticket: Ticket, number: int) -> bytes:
    """In one of four forms, so that each language gets each."""
    subject, body = ticket.text.split("\n\n", 1)
    markup = "<div>" + html.escape(body).replace("\n", "<br>\n") + "</div>"
    mail = EmailMessage(policy=email.policy.SMTP)
    mail["From"], mail["To"] = "user@example.org", "help@example.org"
    mail["Subject"] = subject.split(" ", 1)[1]
    form = (number + number // 4) % 4
    if form == 0:
        mail.set_content(body, charset=CHARSETS[ticket.lang], cte="quoted-printable")
    elif form == 1:
        mail.set_content(body, cte="base64")
    elif form == 2:
        mail.set_content(body, charset=CHARSETS[ticket.lang], cte="8bit")
        mail.add_alternative(markup, subtype="html")
    else:
        mail.set_content(markup, subtype="html", cte="quoted-printable")
    return mail.as_bytes()


def score(name: str, as_question: bool = False, show_misses: bool = False) -> Counter[str]:
    """`as_question` gives the baseline: the whole ticket asked as one question."""
    counts: Counter[str] = Counter()
    for number, ticket in enumerate(load(name)):
        saved = as_mail(ticket, number) if name == "blind" else ticket.text.encode()
        reply = (ask("--no-probe", "--", ticket.text) if as_question else
                 ask("--no-probe", "reply", "-", input=saved))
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
    for table in ("tune", "held", "blind"):
        print(table, "reply", dict(score(table, show_misses=table == "tune" and
                                         "--misses" in sys.argv)))
        print(table, "as one question", dict(score(table, as_question=True)))
