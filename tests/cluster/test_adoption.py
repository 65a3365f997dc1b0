"""docs/your-documentation.md, followed on a real cluster, which then changes under the pack."""

import re

import pytest

from product import ROOT, write_files

GUIDE = (ROOT / "docs/your-documentation.md").read_text("utf-8")
PATH = "PATH=/run/lab/opt/bin:$PATH; "
PAGES = {
    "index.md": "# Welcome\n\nThis is the user guide.\n",
    "zebrafold.md": "# Zebrafold\n\n## Running Zebrafold\n\nLoad the module `zebrafold`.\n\n"
                    "```bash\n#!/bin/bash\n#SBATCH --partition=debug\n#SBATCH --time=00:20:00\n"
                    "zebrafold input.fa\n```\n",
    "queues.md": "# Queues\n\n| Partition | Max time |\n|---|---|\n| debug | 30 min |\n"
                 "| `cpu` | 1-00:00:00 |\n",
}


@pytest.fixture(scope="module")
def walked(lab):
    write_files(lab.folder / "home/alice/user-docs", PAGES)
    commands = re.search(r"```sh\n(.*?)```", GUIDE, re.S).group(1).splitlines()
    return [lab.sh(PATH + command) for command in commands]


def lint(lab):
    return lab.run("sh", "-c", PATH + "hpchelp-admin lint mycentre")


def test_the_walk_through(lab, walked):
    _, built, answer, linted = walked
    draft = lab.sh("cat mycentre/site.yaml")
    assert "scheduler: slurm" in draft and "gpu_type:" in draft
    assert re.search(r"name: debug\n(    .*\n)*    max_time: 30 min", draft)
    assert "3 pages" in built and linted == "mycentre: no problems"
    assert "zebrafold input.fa" in answer and "https://docs.example.org/zebrafold" in answer
    reply = lab.ask("--db", "site.db", "ako spustím Zebrafold")
    assert (reply["lang"], reply["pages"][0]["path"]) == ("sk", "zebrafold.md")


def test_lint_notices_what_changed(lab, walked):
    lab.sh("scontrol update PartitionName=debug MaxTime=10", user="root")
    lab.sh("sed -i 's/gpu_type: .*/gpu_type: k80/' mycentre/site.yaml")
    done = lint(lab)
    assert done.returncode == 1
    for words in ("'debug': max_time is 30 min here, but 10 min", "GRES type 'k80' is gone",
                  "queues.md: a table gives partition 'debug' 30 min",
                  "zebrafold.md#running-zebrafold: an example is refused"):
        assert words in done.stderr.replace("#queues", "")
    lab.sh("scontrol delete PartitionName=debug", user="root")
    problems = lint(lab).stderr
    for words in ("partition 'debug' is gone", "lists partition 'debug'", "[unknown-partition]"):
        assert words in problems
