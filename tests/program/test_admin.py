"""hpchelp-admin init, lint and diff, with no scheduler."""

import os
import signal
import sqlite3
import subprocess
import time

import pytest

from product import BUILD, ROOT, admin, ask, build_pack, write_files
from test_pbs import Server

SITE = "name: Example\nlanguage: en\n"
LISTED = SITE + ("scheduler: slurm\nlists_all_partitions: true\ndocs: [{path: docs}]\n"
                 "partitions: [{name: short, default: true, max_time: 1 h}, {name: long}]\n"
                 "script_rules: [{code: no-downloads, severity: error, commands: ['wget *'],\n"
                 "  answer: no-internet, messages: [{lang: en, text: No internet.}]}]\n")


def lint(folder, files):
    return admin("lint", write_files(folder / "pack", files))


def test_a_draft_builds_and_is_never_overwritten(tmp_path):
    docs = write_files(tmp_path / 'my "docs": all', {"zebra.md": "# Zebra\n\nBook it.\n"})
    pack = tmp_path / "new" / "pack"
    done = admin("init", pack, "--docs", docs, "--docs-lang", "sk")
    assert done.returncode == 0 and "neither Slurm nor PBS" in done.stdout
    draft = (pack / "site.yaml").read_text()
    assert "\nlanguage: sk" in draft and "\n# scheduler:" in draft
    assert admin("build", pack, "-o", tmp_path / "site.db").returncode == 0
    assert ask("--db", tmp_path / "site.db", "show", "zebra.md")["shown"] == "page"
    assert admin("lint", pack).returncode == 0
    again = admin("init", pack)
    assert again.returncode == 2 and "overwrites nothing" in again.stderr
    assert (pack / "site.yaml").read_text() == draft


def test_every_comment_of_a_draft_is_valid_once_uncommented(tmp_path):
    admin("init", tmp_path)
    draft = (tmp_path / "site.yaml").read_text()
    keys = draft[draft.index("# support:"):].split("\n\n")[0]
    assert lint(tmp_path, {"site.yaml": SITE + ("\n" + keys).replace("\n# ", "\n")}).returncode == 0


def test_a_scheduler_that_fails_is_not_taken_for_none(tmp_path):
    tools = write_files(tmp_path / "bin", {
        name: "#!/bin/sh\necho 'Unable to contact slurm controller' >&2; exit 1\n"
        for name in ("squeue", "sinfo", "scontrol")})
    for tool in tools.iterdir():
        tool.chmod(0o755)
    done = admin("init", tmp_path / "pack", env={"PATH": str(tools)})
    assert done.returncode == 3 and "Unable to contact" in done.stderr
    assert not (tmp_path / "pack").exists()
    pack = write_files(tmp_path / "pack", {"site.yaml": SITE})
    assert admin("lint", pack, env={"PATH": str(tools)}).returncode == 3


@pytest.mark.parametrize("code, problem", [
    ("#!/bin/bash\n#SBATCH --partition=old\n./run", "unknown-partition"),
    ("#!/bin/bash\n#SBATCH --time=5:00:00\n./run", "1 h"),
    ("#SBATCH --memory=4G", "unknown-option"),
    ("$ srun -n 2 -p old --pty bash", "unknown-partition"),
    ("hpchelp show no-such-answer", "no-such-answer"),
    ("#!/bin/bash\n#SBATCH -p <partition>\n#SBATCH -t 5:00:00\n#SBATCH -A yours\n./run", None),
    ("#SBATCH --time=5:00:00\n#SBATCH -o logs/%j.out", None),
    ("srun -p long ./tool -p old\nhpchelp show scratch", None),
    ("srun -n 2 \\\n  -p old ./run", "at: #SBATCH -p old"),
    ("#!/bin/bash\n#SBATCH -A <project>\n#SBATCH -t 5:00:00\n./run", "1 h"),
    ("#!bin/bash\n#SBATCH -p long\n./run", "bad-shebang"),
    ("#!/bin/bash\n#SBATCH -p long\nwget data", "no-downloads"),
    ("#!/usr/bin/env python3\n#SBATCH -p long\nx = 1", None),
    ("#!/bin/bash\n#SBATCH [...]\n#SBATCH -p my_partition\n./run", None),
    ("sbatch -M far -p old job.sh", None),
    ("# hpchelp disable=unknown-partition\nsbatch -p typo job.sh", None),
])
def test_examples_in_pages(tmp_path, code, problem):
    done = lint(tmp_path, {"site.yaml": LISTED, "docs/a.md": f"# A\n\n## Run\n```\n{code}\n```\n"})
    assert done.returncode == bool(problem), done.stderr
    assert not problem or ("a.md#run" in done.stderr and problem in done.stderr)


def test_a_pack_and_its_pages_move_together(tmp_path):
    write_files(tmp_path / "old", {"docs/a.md": "# A\n\nOne.\n"})
    assert admin("init", "site/pack", "--docs", "docs", cwd=tmp_path / "old").returncode == 0
    (tmp_path / "old").rename(tmp_path / "new")
    assert "1 page" in admin("build", tmp_path / "new/site/pack", "-o", tmp_path / "x.db").stdout


@pytest.mark.parametrize("text, status", [
    ('--8<-- "https://example.org/a.sh"\n\n{{ computed }}', 0), ('--8<-- "gone.sh"', 1)])
def test_only_what_an_author_can_mend_is_a_problem(tmp_path, text, status):
    done = lint(tmp_path, {"site.yaml": LISTED, "docs/a.md": f"# A\n\nOne.\n\n{text}\n"})
    assert done.returncode == status, done.stderr


def test_a_pbs_cluster_beside_another(tmp_path):
    env = Server(tmp_path / "pbs").env
    assert admin("init", tmp_path / "draft", env=env).returncode == 0
    assert "scheduler: pbs" in (tmp_path / "draft/site.yaml").read_text()
    assert admin("lint", tmp_path / "draft", env=env).returncode == 0
    table = ("# Queues\n\n| Queue | Walltime (h) | Typical wait time |\n|---|---|---|\n"
             "| Short | %d | 5 min |\n")
    pack = write_files(tmp_path / "pack", {
        "site.yaml": SITE + "docs: [{path: docs}]\nclusters:\n- {name: alpha, scheduler: pbs}\n"
                            "- {name: beta, partitions: [{name: huge}]}\n",
        "docs/right.md": table % 1 + "\n`qsub -q huge a`, `qsub -q queue a`, `qsub -q a@far a`\n",
        "docs/beta/queues.md": table % 2,
        "docs/wrong.md": table % 2 + "\n`qsub -q old a`\n"})
    problems = admin("lint", pack, "--cluster", "alpha", env=env).stderr.splitlines()
    assert len(problems) == 2 and all(line.startswith("wrong.md") for line in problems), problems
    assert "'short' 2 h" in problems[0] and "no queue old" in problems[1]


def test_the_sites_own_questions(tmp_path):
    table = ('question\tanswer\r\n"how do I ""cancel"" my job"\tcancel-job\r\n'
             "chicken soup\t-\r\nhow do I cancel my job\tscratch\r\nno tab\r\n")
    done = lint(tmp_path, {"site.yaml": SITE, "questions.tsv": table.encode("utf-16")})
    assert done.returncode == 1
    assert [line.split("questions.tsv")[1] for line in done.stderr.splitlines()] == [
        ":4: 'how do I cancel my job' leads to cancel-job, not to scratch",
        ":5: expected a question, a tab, and an id or a page"]


def test_an_override_is_held_to_the_core_text_that_it_was_stamped_with(tmp_path):
    note = tmp_path / "pack/scratch/es.md"
    done = lint(tmp_path, {"site.yaml": SITE, "scratch/es.md": '---\ncore: "0"\n---\nViernes.\n'})
    assert done.returncode == 1 and "the core text of scratch changed" in done.stderr
    assert admin("stamp", note).returncode == 0
    assert admin("lint", tmp_path / "pack").returncode == 0
    stamp = note.read_text().split('"')[1]
    assert f'source: "{stamp}"' in (ROOT / "kb/core/scratch/es.md").read_text("utf-8")


def test_an_unreviewed_text(tmp_path):
    done = lint(tmp_path, {"site.yaml": SITE, "scratch/es.md": "---\nreviewed: false\n---\nSí.\n"})
    assert done.returncode == 1 and "not reviewed" in done.stderr


def test_diff(tmp_path):
    files = {"site.yaml": SITE + "docs: [{path: docs}]\n", "scratch/en.md": "Fridays.\n",
             "docs/a.md": "# A\n\nOne.\n", "docs/b.md": "# B\n\nTwo.\n"}
    old = build_pack(tmp_path / "old", files)
    del files["docs/b.md"]
    new = build_pack(tmp_path / "new", {
        **files, "docs/a.md": "# A\n\nThree.\n", "docker/answer.yaml": "mode: hide\n",
        "own/en.md": "---\ntitle: Own\n---\nOurs.\n",
        "site.yaml": files["site.yaml"] + "internet: none\n"})
    with sqlite3.connect(new) as index:
        index.execute("UPDATE text SET title = 'X' WHERE id = 'scratch' AND layer = 0 "
                      "AND lang = 'en'")
    done = admin("diff", old, new)
    assert (done.returncode, done.stdout.splitlines()) == (1, [
        "changed answer docker: hidden (new)",
        "added   answer own",
        "changed answer scratch: core text en; reread your own text on it",
        "changed page a.md: text en",
        "removed page b.md",
        "changed site.yaml: internet (new)"])
    assert admin("diff", old, old).returncode == 0
    assert admin("diff", BUILD / "share/hpchelp/core.db", tmp_path / "missing.db").returncode == 3


@pytest.mark.parametrize("args, option", [
    (["build", "--db", "site.db", "-o", "site.db"], "--db"),
    (["export", "--from", "site.db", "-o", "web"], "--from"),
    (["lint", "pack", "--output", "site.db"], "-o"), (["gaps", "--cluster", "a"], "--cluster"),
])
def test_an_option_of_another_command_is_refused(tmp_path, args, option):
    done = admin(*args, cwd=tmp_path)
    assert done.returncode == 2 and f"{args[0]} does not take {option}\n" in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_build_follows_a_link_and_keeps_the_readers(tmp_path):
    index = build_pack(tmp_path, {"site.yaml": SITE})
    group = 4242 if os.getuid() == 0 else max(os.getgroups() or [os.getgid()])
    os.chown(index, -1, group)
    index.chmod(0o640)
    before = index.stat()
    link = tmp_path / "link.db"
    link.symlink_to("site.db")
    assert admin("build", "--from", link, "-o", link).returncode == 0
    after = index.stat()
    assert link.is_symlink() and after.st_ino != before.st_ino
    assert (after.st_gid, after.st_mode) == (group, before.st_mode)


def test_an_index_that_users_cannot_read_is_pointed_out(tmp_path):
    done = admin("build", "-o", tmp_path / "site.db", preexec_fn=lambda: os.umask(0o077))
    assert done.returncode == 0 and "only you can read" in done.stderr


def test_a_build_that_is_stopped_leaves_nothing(tmp_path):
    command = [BUILD / "bin/hpchelp-admin", "build", ROOT / "kb/core", "-o", tmp_path / "core.db"]
    with subprocess.Popen(command) as build:
        while build.poll() is None and not any(tmp_path.iterdir()):
            time.sleep(0.002)
        time.sleep(0.02)
        build.terminate()
    assert build.returncode == -signal.SIGTERM and not list(tmp_path.iterdir())


@pytest.mark.parametrize("name, text", [("{}.md", "Ask us.\n"), ("situations.txt", "{}: zebra\n")])
def test_a_language_that_does_not_exist_is_found(tmp_path, name, text):
    for lang, status in (("jp", 1), ("de", 0)):
        done = lint(tmp_path / lang,
                    {"site.yaml": SITE, f"scratch/{name.format(lang)}": text.format(lang)})
        assert done.returncode == status and ("'jp' is not" in done.stderr) == bool(status)
