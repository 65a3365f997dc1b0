"""Every command of both programs, where the ordinary things around a process are missing."""

import os
import random
import resource
import shutil
import signal

import pytest

from product import BUILD, ROOT, build_pack, run, write_files
from web_server import serving

CORE = BUILD / "share/hpchelp/core.db"
# {in} holds the inputs, and {out} is empty.
COMMANDS = [f"hpchelp {words}" for words in (
    "why is my job pending", "show scratch", "topics", "search quota", "job", "doctor",
    "check {in}/job.sh", "check --diff {in}/job.sh", "explain {in}/log", "link scratch",
    "reply {in}/log", "ticket --message help --save {out}/new", "banner", "banner off", "lang fr",
    f"--replay {ROOT}/tests/formats/snapshot-1-slurm.json", "--json job 7", "--help",
)] + [f"hpchelp-admin {words}" for words in (
    "init --no-probe {out}/new", "lint --no-probe {in}/pack", "build {in}/pack -o {out}/new",
    "export -o {out}/new", "gaps {in}/gaps", "diff {db} {in}/site.db", "notices {in}/notices",
    "update {url} -o {out}/new", "stamp {in}/pack/zebra/es.md", "--help",
)]
WRITERS = [command for command in COMMANDS if "{out}" in command] + ["hpchelp lang fr",
                                                                     "hpchelp banner off"]
ANSWER = "---\ntitle: Zebras\nphrasings:\n  - feed zebras\n---\nGive them hay.\n"


def said(done):
    return " ".join((done.stdout + done.stderr).split())


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    build_pack(folder, {"site.yaml": "name: X\n", "zebra/answer.yaml": "area: jobs\n",
                        "zebra/en.md": ANSWER, "zebra/es.md": ANSWER})
    write_files(folder, {
        "job.sh": "#!/bin/bash\n#SBATCH --tme=1\necho\n", "log": "Disk quota exceeded\n",
        "gaps": 'hpchelp-gap/1 {"kind":"none","lang":"en","question":"bicycles"}\n',
        "notices": "[notice]\nen = Scratch is down.\n",
        "conf": f"notices = {folder}/notices\noff = quota\nbanner_deadline = 1 min\n"})
    with serving({"/site.db": CORE.read_bytes()}) as server:
        yield {"in": folder, "url": f"{server.url}/site.db"}


@pytest.fixture
def attempt(inputs, tmp_path):
    def start(command, env=None, db=CORE, **options):
        program, *args = [word.format(**inputs, out=tmp_path / "out", db=db)
                          for word in command.split()]
        (tmp_path / "out").mkdir(exist_ok=True)
        given = {"PATH": "/nonexistent", "HOME": tmp_path / "out", "TMPDIR": tmp_path,
                 "HPCHELP_DB": db, "HPCHELP_CONF": inputs["in"] / "conf", **(env or {})}
        return run([BUILD / "bin" / program, *args], **options,
                   env={name: str(value) for name, value in given.items() if value is not None})
    return start


@pytest.mark.parametrize("command", COMMANDS)
def test_no_home_no_path_and_no_working_directory(attempt, tmp_path, command):
    def leave_the_folder_deleted():
        os.mkdir(tmp_path / "gone")
        os.chdir(tmp_path / "gone")
        os.rmdir(tmp_path / "gone")

    done = attempt(command, {"HOME": None, "PATH": ""}, preexec_fn=leave_the_folder_deleted)
    if command in ("hpchelp lang fr", "hpchelp banner off"):
        assert "HOME is not set" in said(done)
    else:
        usual = attempt(command.replace("/new", "/other"))
        assert done.returncode == usual.returncode and bool(done.stdout) == bool(usual.stdout)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_closed_pipe_ends_it_quietly(attempt, command):
    reader, writer = os.pipe()
    os.close(reader)
    done = attempt(command, stdout=writer)
    os.close(writer)
    assert done.returncode in (0, 2, -signal.SIGPIPE)
    assert done.returncode != 2 or "Broken pipe" in done.stderr


@pytest.mark.parametrize("command", [each for each in COMMANDS if " stamp " not in each])
def test_output_to_a_full_disk_is_an_error(attempt, command):
    with open("/dev/full", "w") as full:
        done = attempt(command, stdout=full)
    if command == "hpchelp banner":
        assert (done.returncode, done.stderr) == (0, "")
    else:
        assert "standard output: No space left" in done.stderr
        assert done.returncode == (0 if "banner" in command else 2)


@pytest.mark.parametrize("command", WRITERS)
def test_a_file_that_cannot_grow_is_an_error_and_leaves_no_part(attempt, tmp_path, command):
    done = attempt(command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8, 8)))
    assert done.returncode == (0 if "banner" in command else 2), done.stderr
    assert str(tmp_path / "out") in said(done) and "File too large" in said(done)
    assert [path for path in (tmp_path / "out").rglob("*") if path.is_file()] == []


def damage(path, kind):
    whole = bytearray(CORE.read_bytes())
    chance = random.Random(1)
    if kind == "cut":
        del whole[len(whole) // 2:]
    for start in range(8192, len(whole), 3 * 4096) if kind == "holes" else ():
        whole[start:start + 4096] = bytes(4096)
    for _ in range(3000 if kind == "flips" else 0):
        whole[chance.randrange(8192, len(whole))] = chance.randrange(256)
    path.write_bytes(whole)
    return path


@pytest.mark.parametrize("kind", ["cut", "holes", "flips"])
def test_a_damaged_index_is_named_or_not_needed(attempt, tmp_path, kind):
    index = damage(tmp_path / "damaged.db", kind)
    refusals = 0
    for command in COMMANDS + ["hpchelp-admin build --from {db} -o {out}/new"]:
        shutil.rmtree(tmp_path / "out", ignore_errors=True)
        if "{in}/pack" not in command:
            done = attempt(command, db=index)
            assert 0 <= done.returncode <= 3 and done.stdout + done.stderr, command
            is_named = str(index) in done.stdout + done.stderr and done.returncode == 3
            assert is_named or "index" not in done.stderr.replace(str(tmp_path), ""), command
            refusals += is_named
    assert refusals >= 3
