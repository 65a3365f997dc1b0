"""The rules of docs/architecture.md."""

import re

import pytest

from product import ROOT

pytestmark = pytest.mark.content

ORDER = re.findall(r"`src/(\w+)`", (ROOT / "docs/architecture.md").read_text("utf-8"))
SOURCES = {path: path.read_text("utf-8") for path in (ROOT / "src").glob("*/*.[ch]")}


def test_a_folder_includes_only_those_before_it():
    for path, text in SOURCES.items():
        folder = path.parent.name
        for included in re.findall(r'#include "(\w+)/', text):
            assert ORDER.index(included) <= ORDER.index(folder), path
            assert (folder, included) != ("diagnose", "probe"), path


def test_diagnosis_does_no_io_and_one_file_starts_processes():
    for path, text in SOURCES.items():
        if path.parent.name == "diagnose":
            assert not re.search(r"\b(f?open|getenv|stat|time|file_\w+)\(", text), path
        if path.name != "run.c":
            assert not re.search(r"\b(fork|exec[lv]\w*|popen|system|posix_spawnp?)\(", text), path


def test_every_finding_is_documented_and_has_its_answer():
    table = (ROOT / "src/model/finding.c").read_text("utf-8")
    manual = "".join(path.read_text("utf-8") for path in (ROOT / "docs/checks").glob("*.md"))
    manual += (ROOT / "docs/banner.md").read_text("utf-8")
    types = re.findall(r'\("([a-z0-9-]+)",\s+[A-Z]+,\s+"([a-z0-9-]+)"\)', table)
    assert len(types) == len(dict(types)) > 30
    for code, answer in types:
        assert f"`{code}`" in manual and (ROOT / "kb/core" / answer).is_dir(), code
