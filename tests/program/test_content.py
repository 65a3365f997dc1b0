"""The answers in kb/, as their sources and as the reader sees them."""

import functools
import re
import shlex
import shutil
import unicodedata
from pathlib import Path

import pytest

from content import BLANK, CORE, PBS, SITES, SLURM, all_code, scheduler_of
from product import LANGUAGES, admin, ask, hpchelp, run

pytestmark = pytest.mark.content

PERMANENT_IDS = (Path(__file__).parent / "core-ids.txt").read_text().split()
COMPARE_SCHEDULERS = {"pbs-to-slurm", "sbatch-vs-srun", "which-scheduler"}
# The choice of scheduler hides no answer, and these have no Slurm counterpart.
ABOUT_PBS = {"pbs-bad-uid", "pbs-cannot-connect", "pbs-post-job-error", "pbs-tracejob"}
PARTITION_FACT = re.compile(r"(\{\{|::: (not )?)(partitions?|gpu_partition|gres|gpu_type|nodes)\b")

every_pack = pytest.mark.parametrize("pack", (CORE, *SITES), ids=lambda pack: pack.name)
every_language = pytest.mark.parametrize("language", LANGUAGES)
every_scheduler = pytest.mark.parametrize("scheduler", ("slurm", "pbs"))


@pytest.fixture(scope="module")
def options_for(tmp_path_factory):
    """The options that read a pack in a language, for a scheduler."""
    folder = tmp_path_factory.mktemp("indexes")

    def options(pack, language, scheduler):
        index = folder / f"{pack.name}.db"
        if pack != CORE and not index.exists():
            done = admin("build", pack, "-o", index)
            assert done.returncode == 0, done.stderr
        choice = ("--no-probe", "--lang", language, "--scheduler", scheduler)
        return choice if pack == CORE else (*choice, "--db", index)
    return options


@functools.lru_cache(maxsize=None)
def answers(options):
    reply = ask(*options, "topics")
    assert reply["exit"] == 0 and len(reply["ids"]) >= 100
    return {answer["id"]: answer for answer in reply["answers"]}


@functools.lru_cache(maxsize=None)
def blocks(language):
    return [code for code in all_code(language) if code.fence != "inline"]


def prose(text, answer, language):
    """The lines of a rendered answer that come from none of its blocks."""
    commands = [".+".join(map(re.escape, re.split(r"\{\{\w+\}\}", line.strip())))
                for code in blocks(language) if code.answer == answer
                for line in code.text.splitlines()]
    command = re.compile("|".join(commands))
    return [line for line in text.splitlines() if not command.fullmatch(line.strip())]


def width(line):
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in line
               if not unicodedata.combining(char))


@every_pack
def test_lint_is_clean(pack):
    done = admin("lint", pack)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("name, old, new, problem", [
    ("sk.md", None, None, "sk.md is missing"),
    ("es.md", "\nscancel <jobid>\n", "\nscancel -f <jobid>\n", "commands differ"),
    ("answer.yaml", "related: [", "related: [no-such-answer, ", "no-such-answer"),
    ("en.md", "\n---\n", "\n---\nA new first paragraph.\n\n", "en.md changed after"),
], ids=["missing language", "differing commands", "unknown related id", "stale translation"])
def test_lint_finds_a_mistake(tmp_path, name, old, new, problem):
    copy = shutil.copytree(CORE, tmp_path / "core")
    path = copy / "cancel-job" / name
    if old:
        path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")
    else:
        path.unlink()
    done = admin("lint", copy)
    assert done.returncode != 0
    assert any("cancel-job" in line and problem in line for line in done.stderr.splitlines())


@every_language
@every_scheduler
def test_every_permanent_id_has_a_text_and_related_answers(options_for, language, scheduler):
    found = answers(options_for(CORE, language, scheduler))
    english = answers(options_for(CORE, "en", scheduler))
    assert len(set(PERMANENT_IDS)) >= 109 and set(PERMANENT_IDS) - found.keys() == set()
    for name, answer in found.items():
        assert answer["title"] and answer["text"].strip(), name
        assert language == "en" or answer["text"] != english[name]["text"], name
        assert answer["related"] and set(answer["related"]) <= found.keys() - {name}, name


@every_pack
@every_language
@every_scheduler
def test_no_markup_is_left(options_for, pack, language, scheduler):
    for name, answer in answers(options_for(pack, language, scheduler)).items():
        text = f"{answer['title']}\n{answer['text']}"
        assert not re.search(r"\{\{|:::", text), name
        assert [line for line in prose(text, name, language) if re.search(r"\*\*|`", line)] == []


@every_pack
@every_language
@every_scheduler
def test_only_commands_pass_80_columns(options_for, pack, language, scheduler):
    """JSON is not wrapped, so this reads the terminal's form, of the answers in the pack."""
    options = options_for(pack, language, scheduler)
    too_wide = []
    for name in answers(options):
        if (pack / name).is_dir():
            done = hpchelp(*options, "show", name)
            assert done.returncode == 0 and name in done.stdout, done.stderr
            too_wide += [(name, line) for line in prose(done.stdout, name, language)
                         if width(line) > 80]
    assert too_wide == []


@every_language
@pytest.mark.parametrize("pack, scheduler", [
    (CORE, "slurm"), (CORE, "pbs"), *((site, scheduler_of(site)) for site in SITES),
], ids=lambda value: getattr(value, "name", value))
def test_reader_sees_only_their_scheduler(options_for, language, pack, scheduler):
    own, other = (SLURM, PBS) if scheduler == "slurm" else (PBS, SLURM)
    allowed = COMPARE_SCHEDULERS | (ABOUT_PBS if scheduler == "slurm" else set())
    texts = {name: f"{answer['title']}\n{answer['text']}"
             for name, answer in answers(options_for(pack, language, scheduler)).items()}
    assert sum(bool(own.search(text)) for text in texts.values()) >= 40
    assert {name for name, text in texts.items() if other.search(text)} - allowed == set()


@every_pack
@every_language
def test_scripts_start_in_the_first_column(options_for, pack, language):
    """sbatch silently ignores an indented directive."""
    lines = []
    for name, answer in answers(options_for(pack, language, "slurm")).items():
        code = set(answer["text"].splitlines()) - set(prose(answer["text"], name, language))
        lines += [(name, line) for line in code if line.lstrip().startswith(("#!", "#SBATCH"))]
    assert len(lines) >= 40
    assert [(name, line) for name, line in lines if line[0] != "#"] == []


def test_no_directive_would_be_ignored():
    """sbatch says nothing of a misspelt marker, or of a directive below the first command."""
    for code in blocks("en"):
        if code.fence == "sh":
            head = re.match(r"(#.*\n|\n)*", code.text)[0]
            markers = re.findall(r"^( *#+(?:\w+| [A-Z]+)) +--?[a-zA-Z]", code.text, re.MULTILINE)
            assert set(markers) <= {"#SBATCH", "#PBS"}, code
            assert not re.search("#SBATCH|#PBS", code.text[len(head):]), code


def test_partition_facts_come_with_their_probe():
    users = {path.parent for pack in (CORE, *SITES) for path in pack.glob("*/*.md")
             if PARTITION_FACT.search(path.read_text("utf-8"))}
    assert len(users) >= 8
    for folder in users:
        settings = "".join(path.read_text("utf-8") for path in
                           (folder / "answer.yaml", CORE / folder.name / "answer.yaml")
                           if path.exists())
        assert re.search(r"^probes:(.|\n[ -])*\bpartitions\b", settings, re.MULTILINE), folder


def shell_complaint(text):
    done = run(["bash", "-n"], input=BLANK.sub("word", text).encode("utf-8"))
    return done.stderr or done.returncode


def test_shell_blocks_parse():
    """In every language, because a translated comment could hold a stray quote."""
    texts = {code.text: code for language in LANGUAGES for code in blocks(language)
             if code.fence == "sh"}
    assert len(texts) >= 150 and shell_complaint("for i in <dir>; echo $i; done\n")
    assert [(str(code), complaint) for text, code in texts.items()
            for complaint in [shell_complaint(text)] if complaint] == []


def python_in(code):
    """A Python block, or the programs that a command gives to `python -c`."""
    text = BLANK.sub("word", code.text)
    if code.fence == "python":
        return [text]
    quoted = re.findall(r"""python3? -c[\s\\]+('[^']*'|"[^"]*")""", text)
    return [shlex.split(program)[0] for program in quoted]


def test_python_compiles():
    programs = [(code, program) for code in all_code() for program in python_in(code)]
    assert len(programs) >= 4
    for code, program in programs:
        compile(program, str(code), "exec")
