"""Scores the built program on the question tables: scoring.py [--misses] [TABLE...]

Misses are never listed for a held table, since reading them would spoil its figures.
"""

import argparse
import csv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Dict, List, NamedTuple, Sequence

from product import LANGUAGES, ROOT, ask

TABLES = ROOT / "tests/questions"


class Outcome(NamedTuple):
    lang: str
    question: str
    accept: List[str]  # empty where no answer should be claimed
    ids: List[str]
    status: str
    replied_in: str

    def is_right(self, depth: int = 1) -> bool:
        return bool(set(self.ids[:depth]) & set(self.accept))

    def is_sure(self) -> bool:
        return self.status == "answered"


def outcome_of(row: Dict[str, str]) -> Outcome:
    reply = ask("--no-probe", "--", row["question"])
    accept = [] if row["accept"] == "-" else row["accept"].split(",")
    return Outcome(row["lang"], row["question"], accept, reply["ids"], reply["status"],
                   reply["lang"])


def rows_of(table: str) -> List[Dict[str, str]]:
    with open(TABLES / f"{table}.tsv", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def outcomes_of(table: str) -> List[Outcome]:
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(outcome_of, rows_of(table)))


def figures_of(outcomes: Sequence[Outcome]) -> Dict[str, float]:
    """Percentages. One that has no question to count is left out."""
    inside = [outcome for outcome in outcomes if outcome.accept]
    counted = {
        "first": [outcome.is_right() for outcome in inside],
        "top3": [outcome.is_right(3) for outcome in inside],
        "sure": [outcome.is_sure() for outcome in inside],
        "right_when_sure": [outcome.is_right() for outcome in inside if outcome.is_sure()],
        "declined": [not outcome.is_sure() for outcome in outcomes if not outcome.accept],
        "language": [outcome.replied_in == outcome.lang for outcome in inside],
    }
    return {name: round(100 * sum(hits) / len(hits), 1) for name, hits in counted.items() if hits}


def print_table(table: str, with_misses: bool) -> None:
    outcomes = outcomes_of(table)
    print(f"{table}: {len(outcomes)} questions")
    for lang in (*LANGUAGES, "all"):
        figures = figures_of([outcome for outcome in outcomes if lang in (outcome.lang, "all")])
        print(f"  {lang:4}", *(f"{name} {value:5}" for name, value in figures.items()), sep="  ")
    if with_misses and not table.endswith(".held"):
        for outcome in outcomes:
            if not outcome.is_right() and (outcome.accept or outcome.is_sure()):
                print(outcome.status, outcome.question, ",".join(outcome.accept),
                      ",".join(outcome.ids), sep="\t")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("tables", nargs="*", metavar="TABLE", help="such as everyday.tune")
    options = parser.parse_args()
    every = sorted(Path(path).stem for path in TABLES.glob("*.tsv"))
    for table in options.tables or every:
        print_table(table, options.misses)


if __name__ == "__main__":
    main()
