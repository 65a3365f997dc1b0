"""Times whole processes beside their peers with hyperfine: bench.py [PART...]"""

import argparse
import json
import os
import re
import shlex
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Callable, Dict, List, Sequence, Union

import material
from product import BUILD, ROOT

Command = Sequence[Union[str, Path]]
HPCHELP = BUILD / "bin/hpchelp"
LAB = ROOT / "tests/cluster/slurm-lab"
RUNS_PER_TURN = 10
TLDR = ["tldr", "sbatch"]
QUESTIONS = {  # of 5 words and of 16; in Japanese, their translations
    "en": ("why is my job pending",
           "my job has been waiting in the queue for two days and the nodes look idle"),
    "es": ("mi trabajo no empieza nunca",
           "mi trabajo lleva dos días esperando en la cola y no sé si pedí demasiada memoria"),
    "pt": ("meu job não começa nunca",
           "meu job está há dois dias esperando na fila e não sei se pedi memória demais"),
    "sk": ("prečo moja úloha stále čaká",
           "moja úloha čaká vo fronte už dva dni a neviem či som nežiadal príliš veľa pamäte"),
    "fr": ("mon job ne démarre pas",
           "mon job attend dans la file depuis deux jours alors que les nœuds sont tous libres"),
    "ja": ("ジョブが始まらないのはなぜ",
           "二日前に投入したジョブがずっと待ち状態のままで、メモリを要求しすぎたのかどうか分かりません"),
}


def medians(folder: Path, commands: Sequence[Command], runs: int,
            before: Command = ()) -> List[float]:
    """Milliseconds. The commands take turns, so that a busy moment slows them all alike.

    A question that is not answered exits 1, which is no failure here.
    """
    times: List[List[float]] = [[] for _ in commands]
    for _ in range(max(1, runs // RUNS_PER_TURN)):
        subprocess.run([*before, "hyperfine", "-N", "-i", "--warmup", str(min(2, runs // 10)),
                        "--runs", str(min(runs, RUNS_PER_TURN)), "--export-json", "hyperfine.json",
                        *(shlex.join(map(str, command)) for command in commands)],
                       cwd=folder, check=True, capture_output=True)
        found = json.loads((folder / "hyperfine.json").read_text())["results"]
        for own, result in zip(times, found):
            assert set(result["exit_codes"]) <= {0, 1}
            own += result["times"]
    return [1000 * statistics.median(own) for own in times]


def question(text: str, *options: Union[str, Path]) -> Command:
    return [HPCHELP, "--no-probe", *options, text]


def megabytes(command: Command) -> float:
    done = subprocess.run(["/usr/bin/time", "-f", "%M", *command], capture_output=True, text=True)
    return int(done.stderr.split()[-1]) / 1024


def row(*cells: Union[str, float]) -> None:
    texts = [f"{cell:.2f}" if isinstance(cell, float) else cell for cell in cells]
    print("|", " | ".join(texts), "|")


def questions(folder: Path) -> None:
    material.write_xapian_index(folder / "xapian")
    row("Question", "ms", "× tldr", "× quest", "× apropos", "MB")
    for lang, texts in QUESTIONS.items():
        for words, text in zip((5, 16), texts):
            quest = ["quest", "-d", "xapian", "-m", "3", "-f", "cjk_ngram", text]
            ours, *peers = medians(folder, [question(text), TLDR, quest, ["apropos", "job"]], 100)
            row(f"{lang}, {words} words", ours, *(ours / peer for peer in peers),
                megabytes(question(text)))


def pages(folder: Path) -> None:
    row("Sections", "Build, s", "en 5, × core", "en 16, × core", "worst of 12, × core", "MB")
    for sections in (2000, 20000):
        material.write_pages(folder / str(sections), sections)
        index = folder / f"{sections}.db"
        build = [BUILD / "bin/hpchelp-admin", "build", "--docs", str(sections), "--docs-lang", "en",
                 "-o", index]
        [built] = medians(folder, [build], 3)
        texts = [text for pair in QUESTIONS.values() for text in pair]
        pairs = [medians(folder, [question(text, "--db", index), question(text)], 50)
                 for text in texts]
        ratios = [ours / core for ours, core in pairs]
        row(str(sections), built / 1000, ratios[0], ratios[1], max(ratios),
            max(megabytes(question(text, "--db", index)) for text in texts))


def in_lab(folder: Path) -> None:
    def alice(script: str) -> None:
        subprocess.run([LAB, "as", folder, "alice", "sh", "-c", script], check=True)

    for part in ("bin", "share", "libexec"):
        shutil.copytree(BUILD / part, folder / "opt" / part)
    home = folder / "home/alice"
    material.write_tldr_cache(home / "tldr")
    before = [LAB, "as", folder, "alice", "env", "TEALDEER_CACHE_DIR=tldr",
              "TMPDIR=/run/lab/home/alice"]
    installed = "/run/lab/opt/bin/hpchelp"
    submit = "sbatch -Q -p debug -t 2:00:00 --wrap=true"
    row("In the lab", "ms", "Peer", "× peer")
    for jobs, more in ((1, 1), (5000, 4999)):
        alice(f"for i in $(seq {more}); do {submit} || exit; done")
        time.sleep(5)  # for the scheduler to give its reasons
        pending = [installed, QUESTIONS["en"][0]]
        ours, peer = medians(home, [pending, ["squeue", "--me"]], 30, before)
        row(f"pending, {jobs} jobs", ours, "squeue --me", ours / peer)
        if jobs == 1:
            ours, peer = medians(home, [[installed, "banner"], TLDR], 300, before)
            row("banner, fresh cache", ours, "tldr sbatch", ours / peer)


def cluster(folder: Path) -> None:
    if os.geteuid() != 0:
        print("The lab needs root, so the banner and the live question were not timed.")
        return
    subprocess.run([LAB, "up", folder / "lab"], check=True, capture_output=True)
    try:
        in_lab(folder / "lab")
    finally:
        subprocess.run([LAB, "down", folder / "lab"], check=True)


PARTS: Dict[str, Callable[[Path], None]] = {
    "questions": questions, "pages": pages, "cluster": cluster}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    chosen = parser.parse_args().parts
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"Medians, on {os.cpu_count()} cores of {model.group(1) if model else 'this machine'}")
    with tempfile.TemporaryDirectory(prefix="hpchelp-bench-") as name:
        Path(name).chmod(0o755)
        material.write_tldr_cache(Path(name) / "tldr")
        os.environ["TEALDEER_CACHE_DIR"] = f"{name}/tldr"
        subprocess.run(TLDR, check=True, capture_output=True)
        for part in chosen or PARTS:
            print()
            PARTS[part](Path(name))


if __name__ == "__main__":
    main()
