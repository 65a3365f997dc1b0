"""The pages that an index holds, in a form that tests can compare."""

import json
import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Optional

# Markup of any Markdown dialect, looked for outside code.
LEFTOVERS = re.compile(
    r"!!! |\?\?\?\+? |=== \"|:::|--8<--|\{\{|\{%|\{:|\{ ?[.#][a-z]|```|\*\*\w|\w\*\*|\]\(|\]\[[a-z]"
    r"|<!--|</[a-zA-Z]|<[a-zA-Z]+ [a-zA-Z-]+=[\"'{]|<(?:br|div|span|td|Tab\w*)\b|&[a-z]+;|&#\d+;"
    r"|\|\s*:?---|\+----|^#{2,6} |(?<![\w:]):[a-z_-]{3,}:(?!\w)|^import .* from |\[\^|[\x00-\x08]")


def show(node: list) -> str:
    """A tree as short text: `code`, *bold*, text<link>, "> " for quotes, "| " for cells."""
    kind, text, info, *children = node
    parts = [show(child) for child in children]
    if kind == "pre":
        return f"[{info}]\n{text}[/]"
    if kind in ("ul", "ol"):
        return "\n".join("- " + part.replace("\n", "\n  ") for part in parts)
    if kind == "q":
        return "> " + "\n".join(parts).replace("\n", "\n> ")
    if kind in ("group", "table"):
        return "\n".join(parts)
    inner = text + (" | " if kind == "tr" else "").join(parts)
    return {"code": f"`{inner}`", "b": f"*{inner}*", "a": f"{inner}<{info}>"}.get(kind, inner)


def prose(node: list) -> Iterator[str]:
    if node[0] == "t":
        yield node[1]
    for child in node[3:]:
        yield from prose(child)


@dataclass
class Section:
    title: Optional[str]
    anchor: Optional[str]
    level: int
    tree: list

    @property
    def text(self) -> str:
        return show(self.tree)


@dataclass
class Page:
    title: str
    lang: str
    url: Optional[str]
    sections: list[Section]

    @property
    def text(self) -> str:
        lines = []
        for section in self.sections:
            lines += [f"{'#' * section.level} {section.title}"] * bool(section.title)
            lines += [section.text] * bool(section.text)
        return "\n".join(lines)

    def leftovers(self) -> list[str]:
        texts = [self.title] + [text for section in self.sections
                                for text in (section.title or "", *prose(section.tree))]
        return [text[max(0, found.start() - 30):found.end() + 40]
                for text in texts for found in [LEFTOVERS.search(text)] if found]


def pages_of(index: Path) -> dict[str, Page]:
    with closing(sqlite3.connect(index)) as db:
        pages = {number: (path, Page(title, lang, url, [])) for number, path, title, lang, url
                 in db.execute("SELECT number, path, title, lang, url FROM page")}
        for page, title, anchor, level, body in db.execute(
                "SELECT page, title, anchor, level, body FROM section ORDER BY number"):
            pages[page][1].sections.append(Section(title, anchor, level, json.loads(body)))
    return dict(pages.values())
