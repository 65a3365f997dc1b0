"""What the benchmark's peers and large indexes are made from: the core answers' own text."""

import itertools
import random
import re
from pathlib import Path
from typing import List

import xapian

from product import ROOT

ANSWERS = sorted(path.parent for path in ROOT.glob("kb/core/*/answer.yaml"))
SECTIONS_PER_PAGE = 8


def write_tldr_cache(folder: Path) -> None:
    pages = folder / "tldr-pages/pages/linux"
    pages.mkdir(parents=True)
    example = "- Submit a script:\n\n`sbatch {{job.sh}}`\n\n"
    (pages / "sbatch.md").write_text("# sbatch\n\n> Submit a batch job.\n\n" + example * 5)


def write_xapian_index(folder: Path) -> None:
    """One document for each answer, with all its languages, as hpchelp has."""
    index = xapian.WritableDatabase(str(folder), xapian.DB_CREATE)
    terms = xapian.TermGenerator()
    terms.set_stemmer(xapian.Stem("en"))
    terms.set_flags(xapian.TermGenerator.FLAG_CJK_NGRAM)
    for answer in ANSWERS:
        document = xapian.Document()
        document.set_data((answer / "en.md").read_text("utf-8").split("---\n", 2)[2])
        terms.set_document(document)
        for path in sorted(answer.iterdir()):
            terms.index_text_without_positions(path.read_text("utf-8"))
        index.add_document(document)
    index.close()


def write_pages(folder: Path, sections: int) -> None:
    """Sentences of the English answers, among made-up names that follow Zipf's law."""
    chance = random.Random(1)
    texts = [(answer / "en.md").read_text("utf-8").split("---\n", 2)[2] for answer in ANSWERS]
    sentences = [line for text in texts for line in text.splitlines()
                 if re.match(r"[A-Z][^{|]{40,}$", line)]
    names = ["".join(chance.choices("abcdefghiklmnoprstuvz", k=7)) for _ in range(2 * sections)]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(names) + 1)))
    folder.mkdir()
    for page in range(sections // SECTIONS_PER_PAGE):
        parts: List[str] = []
        for section in range(SECTIONS_PER_PAGE):
            own = chance.choices(names, cum_weights=weights, k=12)
            parts += [f"{'##' if section else '#'} Using {own[0]} with {own[1]}",
                      *chance.sample(sentences, 3), f"```\n{' '.join(own[2:])}\n```"]
        (folder / f"page-{page}.md").write_text("\n\n".join(parts), "utf-8")
