"""Fits the factors of src/kb/confidence.c to the tuning tables, and tries some thresholds."""

import math
import subprocess
from typing import List, NamedTuple, Sequence

from product import BUILD
from scoring import TABLES, rows_of

RIDGE = 0.3


class Case(NamedTuple):
    table: str
    is_inside: bool
    is_right: bool
    is_literal: bool
    signs: List[float]


def cases_of(table: str) -> List[Case]:
    rows = rows_of(table)
    done = subprocess.run([BUILD / "tests/tools/signs", BUILD / "share/hpchelp/core.db"],
                          input="".join(row["question"] + "\n" for row in rows),
                          capture_output=True, encoding="utf-8", check=True)
    return [Case(table, row["accept"] != "-", first != "-" and first in row["accept"].split(","),
                 literal == "1", [float(sign) for sign in signs])
            for row, (first, literal, _, *signs)
            in zip(rows, map(str.split, done.stdout.splitlines()))]


def chance(factors: Sequence[float], case: Case) -> float:
    return 1 / (1 + math.exp(-sum(a * b for a, b in zip(factors, case.signs))))


def solve(rows: List[List[float]]) -> List[float]:
    """Gauss and Jordan's elimination; the last column is the right-hand side."""
    for at, pivot in enumerate(rows):
        pivot[:] = [value / pivot[at] for value in pivot]
        for row in rows:
            if row is not pivot:
                row[:] = [value - row[at] * other for value, other in zip(row, pivot)]
    return [row[-1] for row in rows]


def fit(cases: Sequence[Case]) -> List[float]:
    """Logistic regression by Newton's method."""
    factors = [0.0] * len(cases[0].signs)
    for _ in range(12):
        rows = [[RIDGE * (i == j) for j in range(len(factors))] + [-RIDGE * factor]
                for i, factor in enumerate(factors)]
        for case in cases:
            guess = chance(factors, case)
            terms = [guess * (1 - guess) * sign for sign in case.signs] + [case.is_right - guess]
            for row, sign in zip(rows, case.signs):
                row[:] = [value + sign * term for value, term in zip(row, terms)]
        factors = [factor + step for factor, step in zip(factors, solve(rows))]
    return factors


def percent(hits: Sequence[bool]) -> str:
    return f"{100 * sum(hits) / max(1, len(hits)):5.1f}"


def main() -> None:
    tables = sorted(path.stem for path in TABLES.glob("*.tune.tsv")) + ["plain"]
    cases = [case for table in tables for case in cases_of(table)]
    factors = fit([case for case in cases if not case.is_literal])
    print("factors = {" + ", ".join(f"{factor:.2f}" for factor in factors) + "}")
    for table in tables:
        own = [case for case in cases if case.table == table]
        for threshold in (0.6, 0.7, 0.75, 0.8, 0.85, 0.9):
            judged = [(case, case.is_literal or chance(factors, case) >= threshold) for case in own]
            print(f"{table:16} {threshold:4}",
                  "sure", percent([sure for case, sure in judged if case.is_inside]),
                  "right", percent([case.is_right for case, sure in judged
                                    if sure and case.is_inside]),
                  "declined", percent([not sure for case, sure in judged if not case.is_inside]))


if __name__ == "__main__":
    main()
