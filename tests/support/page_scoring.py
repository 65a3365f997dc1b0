"""Scores the search of pages on real centres' documentation: page_scoring.py [--misses] [FOLDER]

The folder, ../shared/corpora by default, holds ORIGIN.tsv (name, language, subfolder), a folder
for each name, and questions.tsv (corpus, lang, question, pages). It is no part of the project.
"""

import argparse
import csv
import tempfile
from pathlib import Path
from typing import Dict, List, NamedTuple, Sequence

from product import ROOT, admin, ask

CORPORA = ROOT.parent / "shared/corpora"


class Outcome(NamedTuple):
    corpus: str
    is_same_language: bool
    question: str
    accept: List[str]
    paths: List[str]

    def is_right(self, depth: int) -> bool:
        return bool(set(self.paths[:depth]) & set(self.accept))


def rows_of(path: Path) -> List[Dict[str, str]]:
    with open(path, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def outcomes_of(corpora: Path, scratch: Path) -> List[Outcome]:
    """Leaves an index for each site in `scratch`."""
    outcomes = []
    for site in rows_of(corpora / "ORIGIN.tsv"):
        name, folder = site["name"], Path(site["subfolder"])
        index = scratch / f"{name}.db"
        done = admin("build", "--docs", corpora / name / folder, "--docs-lang", site["language"],
                     "-o", index)
        assert index.exists(), done.stderr
        for row in rows_of(corpora / "questions.tsv"):
            if row["corpus"] == name:
                reply = ask("--no-probe", "--db", index, "--", row["question"])
                outcomes.append(Outcome(name, row["lang"] == site["language"], row["question"],
                                        row["pages"].split(","),
                                        [str(folder / page["path"]) for page in reply["pages"]]))
    return outcomes


def percent_right(outcomes: Sequence[Outcome], is_same_language: bool, depth: int) -> float:
    hits = [outcome.is_right(depth) for outcome in outcomes
            if outcome.is_same_language == is_same_language]
    return round(100 * sum(hits) / max(1, len(hits)), 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("folder", nargs="?", type=Path, default=CORPORA)
    options = parser.parse_args()
    if not options.folder.is_dir():
        print(f"pages: not measured, since there is no {options.folder}")
        return
    with tempfile.TemporaryDirectory() as scratch:
        outcomes = outcomes_of(options.folder, Path(scratch))
    print(f"pages: {len(outcomes)} questions; right page first / within three")
    for name in (*dict.fromkeys(outcome.corpus for outcome in outcomes), "all"):
        part = [outcome for outcome in outcomes if name in (outcome.corpus, "all")]
        print(f"  {name:14}", *(
            f"{label} {percent_right(part, same, 1):5} / {percent_right(part, same, 3):5}"
            for label, same in (("same language", True), ("other", False))), sep="  ")
    for outcome in outcomes:
        if options.misses and not outcome.is_right(1):
            print(outcome.question, ",".join(outcome.accept), ",".join(outcome.paths), sep="\t")


if __name__ == "__main__":
    main()
