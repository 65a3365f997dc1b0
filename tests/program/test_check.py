"""`hpchelp check` with no scheduler."""

import os
import re
import textwrap

import pytest

from product import LANGUAGES, ROOT, admin, ask, fake_tools, hpchelp, run, write_files

SAMPLES = ROOT / "tests/scripts"
HEAD = "#!/bin/bash\n#SBATCH -t 5\n"
OUR_NAMES = {"gpu-not-requested": "no-gpu-requested",
             "pbs-syntax-in-sbatch": "other-scheduler-syntax"}


def alarms(reply, file=None):
    return [(f["code"], f["line"]) for f in reply["findings"]
            if f["severity"] != "info" and file in (None, f["file"])]


def check(folder, script, *options, **more):
    write_files(folder, {"job.sh": script})
    return ask("check", "job.sh", *options, cwd=folder, **more)


def patched(folder, script, name="job.sh"):
    write_files(folder, {name: script})
    patch = hpchelp("check", "--diff", name, cwd=folder).stdout
    done = run(["patch", "-p0", "--fuzz=0"], input=patch.encode(), cwd=folder)
    assert done.returncode == 0 and "offset" not in done.stdout, patch + done.stdout
    return (folder / name).read_bytes().decode()


@pytest.fixture(scope="module")
def packs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packs")
    for name in ("labic", "ialab", "nscc"):
        assert admin("build", ROOT / "kb/sites" / name, "-o", folder / name).returncode == 0
    return folder


def test_scripts_from_public_threads():
    rows = [line.split("\t") for line in (SAMPLES / "INDEX.tsv").read_text().splitlines()[1:]]
    reply = ask("check", "--no-probe", *(row[0] for row in rows), cwd=SAMPLES)
    assert reply["exit"] == 1 and reply["probes"] == [] and len(reply["requests"]) == len(rows)
    for name, code, line, *_ in rows:
        expected = [] if code == "clean" else [(OUR_NAMES.get(code, code), int(line))]
        assert alarms(reply, name)[:1] == expected, name


@pytest.mark.parametrize("file", ["more.txt", "unseen.txt"])
def test_more_scripts(tmp_path, file):
    parts = re.split(r"^=== (.*)\n", (SAMPLES / file).read_bytes().decode(), flags=re.M)[1:]
    labels = [label.split() for label in parts[::2]]
    write_files(tmp_path, {label[0]: text for label, text in zip(labels, parts[1::2])})
    expected = {name: list(zip(rest[::2], map(int, rest[1::2]))) for name, *rest in labels if rest}
    reply = ask("check", *expected, cwd=tmp_path)
    assert {name: alarms(reply, name) for name in expected} == expected


@pytest.mark.content
def test_the_scripts_in_the_answers_are_clean(tmp_path):
    scripts = {}
    for page in (ROOT / "kb").glob("**/en.md"):
        blocks = re.findall(r"^( *)```\w*\n(.*?)^\1```", page.read_text("utf-8"), re.M | re.S)
        for number, (_, block) in enumerate(blocks):
            if block.lstrip().startswith("#!") and re.search("#SBATCH|#PBS", block):
                block = textwrap.dedent(block).replace("{{gres}}", "gpu")
                filled = re.sub(r"{{.*?}}|<[\w-]+>", "x", block)
                scripts[f"{page.parent.parent.name}-{page.parent.name}-{number}.sh"] = filled
    write_files(tmp_path, {**scripts, "logs/.keep": ""})
    reply = ask("check", "--no-probe", *scripts, cwd=tmp_path)
    assert len(scripts) > 10
    assert [(f["file"], f["code"]) for f in reply["findings"] if f["severity"] != "info"] == []


def test_the_caret_counts_display_columns(tmp_path):
    write_files(tmp_path, {"job.sh": HEAD + "#SBATCH -J 解析\t--mem=16\n"})
    done = hpchelp("check", "job.sh", cwd=tmp_path)
    assert ("job.sh:3: warning [mem-without-unit]\n    #SBATCH -J 解析 --mem=16\n"
            + " " * 26 + "^^\n") in done.stdout
    assert done.returncode == 0 and done.stdout.endswith("1 CPU, 16 MB of memory, no GPU, 5 min\n")


@pytest.mark.parametrize("line, corrected", [
    ("–mem=4G", "--mem=4G"), ("--time = 1:00:00", "--time=1:00:00"), ("-p=cpu", "-p cpu"),
    ("--job_name=x", "--job-name=x"), ("--mem=1.5G", "--mem=1536M"), ("--mem=4 G", "--mem=4G"),
    ("--time=2h", "--time=02:00:00"), ("-J my job", "-J 'my job'"), ("--N=2", "-N 2"),
    ("-output=x", "--output=x"), ("-c\u00a04", "-c 4"), ("--cpus=4", "--cpus-per-task=4"),
])
def test_a_directive_is_corrected(tmp_path, line, corrected):
    script = f"#!/bin/bash\n#SBATCH {line}\nsrun x\n"
    assert check(tmp_path, script)["findings"][0]["replacement"] == f"#SBATCH {corrected}"
    assert patched(tmp_path, script) == script.replace(line, corrected)


@pytest.mark.parametrize("script, mended", [
    ("\ufeff#!/bin/bash\r\n#SBATCH –mem=4\r\n\r\nrun", "#!/bin/bash\n#SBATCH --mem=4G\n\nrun"),
    ("\ufeff" + HEAD, HEAD),
    ("\n# note\n" + HEAD, "#!/bin/bash\n\n# note\n#SBATCH -t 5\n"),
    ("set -e\n #SBATCH -mem=1G\n" + "x\n" * 20 + "a = 1\n",
     "#!/bin/bash\n#SBATCH --mem=1G\nset -e\n" + "x\n" * 20 + "a=1\n"),
])
def test_patch_applies_the_corrections(tmp_path, script, mended):
    assert patched(tmp_path, script, "my job.sh") == mended
    done = hpchelp("check", "--diff", "my job.sh", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize("line", [
    "export HF_TOKEN=hf_{}", "python x.py --api-key {} –v", "mysql -u me -p{} db", "PASSWORD='{}'",
    "git clone https://me:{}@example.org/x", "curl -H 'Authorization: Bearer {}' x",
    "sshpass -p {} scp a b:", "#SBATCH --export=API_TOKEN={} stray", "curl -u me:{} x",
])
def test_a_secret_is_never_quoted(tmp_path, line):
    secret = "s3cr3tAbCdEfGh1234567890"
    script = f"{HEAD}{line.format(secret)}\na = 1\n"
    assert ("secret-in-script", 3) in alarms(check(tmp_path, script))
    assert patched(tmp_path, script) == script.replace("a = 1", "a=1")
    write_files(tmp_path, {"job.sh": script.replace("\n", "\r\n")})
    for options in ([], ["--json"], ["--diff"]):
        done = hpchelp("check", "job.sh", *options, cwd=tmp_path)
        assert secret[:8] not in done.stdout + done.stderr
    assert "leaves out 1 line" in done.stderr


def test_a_comment_silences_a_code(tmp_path):
    script = HEAD + "#SBATCH --mem=16\n#SBATCH --mem-per-gpu=8\nsudo x\n"
    here = script.replace("=16", "=16 # hpchelp disable=mem-without-unit")
    assert ("mem-without-unit", 3) in alarms(check(tmp_path, script))
    assert [line for code, line in alarms(check(tmp_path, here)) if code[:3] == "mem"] == [4]
    everywhere = script + "# hpchelp disable=mem-without-unit,sudo-in-job,conflicting-options\n"
    reply = check(tmp_path, everywhere)
    assert (reply["exit"], reply["codes"]) == (0, [])


def test_what_is_no_script_is_named(tmp_path):
    write_files(tmp_path, {"a.out": b"\x7fELF\0\0", "huge.sh": "#" * (5 << 20), "dir.d/x": ""})
    os.mkfifo(tmp_path / "pipe.sh")
    for name in ("missing.sh", "a.out", "huge.sh", "dir.d", "pipe.sh"):
        done = hpchelp("check", name, cwd=tmp_path)
        assert done.returncode == 2 and name in done.stderr
    assert hpchelp("check").returncode == hpchelp("job", "--diff").returncode == 2
    assert ask("check", "-", input=b"")["codes"] == ["missing-shebang"]
    assert ask("check", "-", input=HEAD.encode("utf-16"))["codes"] == ["script-encoding"]


def test_files_that_the_script_names_are_looked_at(tmp_path):
    script = HEAD + "#SBATCH -c 4 -o logs/%j.out\nRscript fit.R\n"
    write_files(tmp_path, {"fit.R": "# makeCluster(99)\nn <- 16\ncl <- makeCluster(n)\n"})
    reply = check(tmp_path, script, "--no-probe")
    assert alarms(reply) == [("output-dir-missing", 3), ("r-workers", 4)]
    assert "fit.R:3 starts 16" in reply["findings"][1]["message"]
    write_files(tmp_path, {"fit.R": "makeCluster(4)\n", "logs/.keep": ""})
    assert alarms(check(tmp_path, script)) == []
    assert alarms(ask("check", tmp_path / "job.sh", cwd="/")) == []


def test_the_other_dialect_is_a_fault_only_where_the_scheduler_is_known(tmp_path):
    pbs = "#!/bin/bash\n#PBS -l walltime=1:00:00\n"
    assert alarms(check(tmp_path, pbs)) == []
    assert alarms(check(tmp_path, pbs, "--scheduler=slurm")) == [("wrong-scheduler", 2)]
    assert alarms(check(tmp_path, HEAD, "--scheduler=pbs")) == [("wrong-scheduler", 2)]


def test_a_hung_scheduler_leaves_the_form_checks(tmp_path):
    tools = fake_tools(tmp_path / "bin", **dict.fromkeys(("squeue", "sinfo", "scontrol"),
                                                         "exec sleep 30"))
    write_files(tmp_path, {"conf": "deadline = 1 s\n"})
    reply = check(tmp_path, HEAD + "#SBATCH --mem=4\n",
                  env={"PATH": tools, "HPCHELP_CONF": tmp_path / "conf"})
    assert (reply["exit"], reply["codes"]) == (0, ["mem-without-unit"])
    assert reply["statuses"] == {"partitions": "timeout"} and reply["notes"]


@pytest.mark.parametrize("site, lines, expected", [
    ("labic", "#SBATCH -p l40s --gres=gpu:l40s:1\npip install --no-index x", None),
    ("labic", "#SBATCH -p gpu -G 1", "unknown-partition"),
    ("labic", "#SBATCH -p l40s -G 1 -t 3-0", "time-over-limit"),
    ("labic", "#SBATCH -p l40s --gres=gpu:a100:1", "unknown-gres"),
    ("labic", "#SBATCH -p l40s --gres=gpu:5", "gpus-over-limit"),
    ("labic", "#SBATCH --gres=gpu:1", "default-partition-unfit"),
    ("labic", "#SBATCH -p l40s", "no-gpu-requested"),
    ("labic", "srun python -m pip install torch", "labic-no-internet"),
    ("labic", "#SBATCH --chdir=/tmp/run", "labic-submit-from-tmp"),
    ("ialab", "#SBATCH -c 40", "memory-over-limit"),
    ("ialab", "D=$HOME/scratch; python train.py --data=$D/x", "ialab-train-in-workspace"),
    ("ialab", "cp -r ~/x /workspace1/me; python ~/train.py --data /workspace1/me/x", None),
    ("ialab", "docker run x", "ialab-docker"),
    ("ialab", "#SBATCH -w antuco -G 1\nnvidia-smi", "cuda-on-amd"),
    ("nscc", "#SBATCH -p ncpu", None),
])
def test_the_pack_stands_in_for_the_cluster(packs, site, lines, expected):
    cluster = ["--cluster=devana"] if site == "nscc" else []
    reply = ask("check", "-", "--db", packs / site, *cluster, cwd="/",
                input=f"#!/bin/bash\n{lines}\n".encode())
    assert [code for code, _ in alarms(reply)] == ([expected] if expected else [])


def test_a_rule_speaks_every_language(packs):
    found = [ask("check", "-", "--db", packs / "labic", "--lang", lang, input=HEAD.encode(),
                 cwd="/tmp")["findings"][0] for lang in LANGUAGES]
    assert {finding["answer"] for finding in found} == {"submit-job"}
    assert len({finding["message"] for finding in found}) == len(LANGUAGES)
