"""Runs every Slurm example of the English answers; lint holds the translations to the same blocks.

A failure names the pack, the answer and the line in its en.md or walk.yaml.
See docs/writing-answers.md.
"""

import re
from collections import Counter

import pytest

from content import all_code, all_walk_commands, code_in
from example_reader import Reader, examples_in, looks_like_slurm
from example_tables import CANNOT_RUN, INSIDE_A_JOB, NOT_SLURM, OPTIONS_OF

CODE = all_code() + all_walk_commands()
EXAMPLES = examples_in(CODE)
# The same words need running only once for each pack.
DISTINCT = list({(example.source.pack, *example[1:]): example for example in EXAMPLES}.values())


@pytest.fixture(scope="module")
def reader(lab):
    return Reader(lab)


@pytest.mark.parametrize("example", DISTINCT, ids=lambda example: f"{example.source}:")
def test_example_works(reader, example):
    fault = reader.fault_of(example)
    assert not fault, f"{example.source}: {example.source.text}\n{fault}"


def test_each_mail_type_is_known(lab):
    """In a list, sbatch drops a misspelt type without a word if another one is right."""
    def known(name):
        done = lab.run("sbatch", "--test-only", f"--mail-type={name}", "--wrap=true")
        return done.returncode == 0

    lists = re.findall(r"(?:--mail-type|MailType)=([\w,]+)", "\n".join(code.text for code in CODE))
    assert lists and not known("FAILED")
    assert [name for name in ",".join(lists).split(",") if not known(name)] == []


def test_examples_of_every_kind_are_found():
    found = Counter()
    for example in EXAMPLES:
        code = example.source
        if code.fence == "inline":
            found["options" if code.text.startswith("-") else "inline commands"] += 1
        else:
            found["scripts" if "#SBATCH" in code.text else "blocks"] += 1
        found["from sites"] += code.pack != "core"
        found["from walks"] += code.answer.endswith("/walk")
    least = {"scripts": 18, "blocks": 40, "inline commands": 60, "options": 80, "from sites": 35,
             "from walks": 3}
    assert all(found[kind] >= count for kind, count in least.items()), found


def test_tables_hold_nothing_unused():
    seen = {(code.answer, code.text) for code in CODE if looks_like_slurm(code)}
    assert {(answer, text) for answer in NOT_SLURM for text in NOT_SLURM[answer]} - seen == set()
    assert CANNOT_RUN.keys() - {example.commands for example in EXAMPLES} == set()
    for start in INSIDE_A_JOB:
        assert any(text.startswith(start) for _, text in seen), start
    for owner, pattern, _ in OPTIONS_OF:
        assert any(answer == owner and re.fullmatch(pattern, text) for answer, text in seen), owner


def block(*lines):
    return "\n".join(("```sh", *lines, "```\n"))


WRONG = {
    "option": (block("squeue --mine", "sinfo"), "unrecognized option '--mine'"),
    "squeue field": (block("squeue --me -O JobID,TimeLft"), "Invalid job format"),
    "sinfo field": (block('sinfo -o "%P %y"'), "Invalid node format"),
    "sacct field": (block("sacct -j <jobid> -o JobID,MaxRAM"), "Invalid field"),
    "sacctmgr field": (block("sacctmgr show qos format=Nome"), "Unknown field"),
    "before a pipe": (block("scontrol show partitoin | sort"), "partitoin"),
    "directive": (block("#!/bin/bash", "#SBATCH --memory=1G", "./my_program"), "'--memory=1G'"),
    "directive's value": (block("#SBATCH --mem=1.5G"), "Invalid --mem"),
    "fits nowhere": (block("#SBATCH --cpus-per-task=64"), "exit status 1"),
    "waits for ever": (block("#SBATCH --partition=legacy"), "PENDING"),
    "step in a script": (block("#!/bin/bash", "srun --exakt ./my_program &", "wait"), "--exakt"),
    "at a terminal": (block("srun --tme=5 --pty bash"), "--tme"),
    "after salloc": (block("salloc --time=5", "srun --exakt ./my_program", "exit"), "--exakt"),
    "inline command": ("Run `scontrol update JobId=<jobid> Limit=5`.", "Limit=5"),
    "inline directive": ("Add `#SBATCH --gpu=1`.", "--gpu=1"),
    "inline option": ("Raise `--memory`.", "unrecognized option '--memory'"),
    "inline value": ("Add `--gres=gpus:1`.", "Invalid generic resource"),
    "placeholder": (block("scancel <job-number>"), "<job-number> has no value"),
}


@pytest.mark.parametrize("mistake", WRONG)
def test_wrong_example_fails(reader, mistake):
    markdown, complaint = WRONG[mistake]
    (example,) = examples_in(code_in(markdown, "core", "wrong"))
    patience = 1 if mistake == "waits for ever" else 40
    assert complaint in (reader.fault_of(example, patience) or "it passed")
