"""The tables of src/record keep up with the model, and keep every name that was released."""

import re

import pytest

from product import ROOT

pytestmark = pytest.mark.content

# What a snapshot leaves out on purpose.
UNSTORED = {
    # Of the replaying process, or from its index.
    "snapshot.arena", "snapshot.is_late", "snapshot.patterns", "site.clusters", "site.language",
    "site.language_beats_locale", "site.base_url", "site.script_rules", "site_override.fix",
    # Read only for `explain`, `check` and the ssh checks, which a ticket does not run.
    "snapshot.given_log", "snapshot.scripts", "snapshot.submitter", "snapshot.ssh",
    # No finished fetch has these.
    "STATUS_UNASKED", "STATUS_PENDING",
}


def code(*patterns):
    text = "".join(path.read_text("utf-8") for pattern in patterns for path in ROOT.glob(pattern))
    return re.sub(r"/\*.*?\*/", "", text, flags=re.S)


MODEL = code("src/model/*.h", "src/record/record.h")
TABLES = code("src/record/shapes_*.c")
SHAPES = {name: set(re.findall(r'(?<!STRUCT_ITEM)\((\w+)[,)]', body.replace("sizeof(int64_t)", "")))
          for name, body in re.findall(r"#define OF struct (\w+)(.*?)#undef OF", TABLES, re.S)}
CHOICES = dict(re.findall(r"(\w+)_choices =\s*CHOICES\((.*?)\);", TABLES, re.S))


def body_of(kind, name):
    return re.search(rf"{kind} {name} \{{(.*?)\}};", MODEL, re.S)[1]


def stored_names():
    """A name that outlives its C name is spelt out, as `.key = "old"` or `[NEW] = "OLD"`."""
    names = {f"{name}.{key}" for name, keys in SHAPES.items() for key in keys}
    for name, body in re.findall(r"#define OF struct (\w+)(.*?)#undef OF", TABLES, re.S):
        names |= {f"{name}.{key}" for key in re.findall(r'\.key = "(\w+)"', body)}
    return names | set(re.findall(r'(?:NAMED\(|\] = ")(\w+)', TABLES))


def test_every_member_and_enumerator_is_stored_or_left_out_on_purpose():
    wanted = {f"{name}.{member}" for name in SHAPES
              for member in re.findall(r"(\w+)(?:\[\w+\])?;", body_of("struct", name))}
    present = {f"{name}.{member}" for name, members in SHAPES.items() for member in members}
    for name, table in CHOICES.items():
        wanted |= set(re.findall(r"\b(\w+)\b(?<!_COUNT)(?<!_KINDS)", body_of("enum", name)))
        present |= set(re.findall(r"\w+", table))
    assert len(wanted) > 400 and wanted - present == UNSTORED


def test_no_released_name_is_lost():
    released = (ROOT / "tests/formats/snapshot-1-names.txt").read_text().split()
    assert len(released) > 400 and set(released) <= stored_names()
