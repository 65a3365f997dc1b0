"""Each limit of docs/security.md holds within a cap on memory and on processor time."""

import resource
import subprocess

import pytest

from product import admin, fake_tools, hpchelp, write_files

# The sanitizers reserve terabytes of address space.
pytestmark = pytest.mark.content
MIB = 1024 * 1024


def capped(megabytes=256):
    def apply():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes * MIB,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
    return {"preexec_fn": apply}


def huge(path, start="Disk quota exceeded\n"):
    """4 GiB that take no room, with text at both ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "w") as file:
        file.write(start * 60000)
        file.seek(4096 * MIB)
        file.write(start * 1000)
    return path


@pytest.mark.parametrize("args, status, words", [
    (["check"], 2, "larger than"), (["--replay"], 2, "larger than"), (["--db"], 3, "index"),
    (["explain"], 1, "quota"), (["reply"], 0, "quota"),
])
def test_a_huge_file(tmp_path, args, status, words):
    done = hpchelp(*args, huge(tmp_path / "huge"), *["topics"] * (args == ["--db"]), **capped())
    assert done.returncode == status and words in done.stdout + done.stderr, done.stderr


@pytest.mark.parametrize("args", [["check", "-"], ["explain", "-"], ["reply", "-"], []])
def test_an_endless_pipe(args):
    with subprocess.Popen(["yes", "a line of text"], stdout=subprocess.PIPE) as source:
        done = hpchelp(*args, stdin=source.stdout, **capped())
        source.kill()
    assert done.returncode == 2 and "out of memory" not in done.stderr and done.stderr


def test_a_long_question():
    done = hpchelp("search", "a" * 16385, **capped())
    assert done.returncode == 2 and "16384" in done.stderr.replace(",", "")


def test_a_script_of_too_many_words():
    done = hpchelp("check", "-", input=b"#!/bin/sh\n" + b"a;" * MIB, **capped())
    assert done.returncode == 2 and "more than 200000 words and lines" in done.stderr


def test_a_scheduler_that_floods(tmp_path):
    tools = fake_tools(tmp_path, squeue="yes", sacct="yes", scontrol="yes", sinfo="yes")
    conf = write_files(tmp_path, {"conf": "deadline = 1 min\n"}) / "conf"
    done = hpchelp("doctor", "jobs", "partitions", env={"PATH": tools, "HPCHELP_CONF": conf},
                   **capped(512))
    assert done.returncode == 3 and "checked" in done.stdout, done.stderr


def test_huge_settings_and_notices(tmp_path):
    done = hpchelp("topics", env={"HPCHELP_CONF": huge(tmp_path / "huge")}, **capped())
    assert done.returncode == 0 and "larger than" in done.stderr
    assert "larger than" in admin("notices", tmp_path / "huge", **capped()).stderr


def test_a_huge_file_in_a_pack(tmp_path):
    done = admin("build", huge(tmp_path / "pack/site.yaml").parent, "-o", tmp_path / "db",
                 **capped())
    assert done.returncode == 2 and "larger than" in done.stderr


def test_yaml_that_multiplies_or_nests(tmp_path):
    laughs = "a0: &a0 [x, x]\n" + "".join(
        f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40)) + "partitions: *a40\n"
    for text in (laughs, "name: " + "[" * 500000):
        pack = write_files(tmp_path / "pack", {"site.yaml": text})
        done = admin("build", pack, "-o", tmp_path / "db", **capped())
        assert done.returncode == 2 and "site.yaml" in done.stderr


@pytest.mark.parametrize("command, start, unit, size", [
    ("check", "#!/bin/bash\n", "\n", 199000), ("check", "#!/bin/bash\n", "a;", 398000),
    ("check", "#!/bin/bash\n", "#SBATCH --x\n", 1190000), ("check", "#!/bin/sh\n", "$(", 398000),
    ("reply", "Subject: a\n\n", "a.\n\n", 15 * MIB), ("explain", "", "a\n", 15 * MIB),
    ("reply", "Subject: a\nContent-Type: text/html\n\n", "<blockquote>a", 2 * MIB),
    ("--replay", "", "[", 31 * MIB), ("--replay", '{"hpchelp_snapshot":1,"a":[', "{},", 31 * MIB),
])
def test_the_densest_input_within_a_limit(tmp_path, command, start, unit, size):
    write_files(tmp_path, {"dense": start + unit * (size // len(unit))})
    done = hpchelp("--no-probe", command, tmp_path / "dense", **capped(512))
    assert done.returncode in (0, 1, 2), done.stderr


@pytest.mark.parametrize("name, unit", [
    ("a.md", "*a* "), ("a.md", "_a_ "), ("a.md", "- a\n"), ("a.md", "[a"),
    ("a.rst", "a\n\n"), ("a.rst", "a_ "), ("a.txt", "a\n\n"), ("a.html", "<p>a"),
])
def test_a_page_of_nothing_but_markup(tmp_path, name, unit):
    docs = write_files(tmp_path / "docs", {name: unit * (3 * MIB // len(unit)), "b.md": "Text.\n"})
    huge(docs / "c.md")
    done = admin("build", "--docs", docs, "--docs-lang", "en", "-o", tmp_path / "db", **capped())
    assert done.returncode == 0 and "c.md: skipped: larger than" in done.stderr, done.stderr
    assert f"{name}: skipped: more than 400000 lines and signs" in done.stderr
