"""Runs fuzz targets one after another, and prints the time and executions that each got.

    run.py FUZZER [--seconds N] [TARGET...]

Without --seconds it makes the quick pass, which keeps nothing and mutates from a fixed seed.
"""

import argparse
import re
import resource
import shutil
import subprocess
import sys
import time
from pathlib import Path

from seeds import SEEDS

HERE = Path(__file__).resolve().parent
QUICK_SEEDS = 25
QUICK_MUTATIONS = 100


def write_seeds(folder: Path, target: str, is_quick: bool) -> int:
    seeds = sorted(set(SEEDS[target]()))
    assert seeds, f"{target} has no seeds"
    if is_quick:
        seeds = seeds[::len(seeds) // QUICK_SEEDS + 1]
    inputs = [seed.encode("utf-8", "surrogateescape") for seed in seeds]
    inputs += [path.read_bytes() for path in sorted(HERE.glob(f"found/{target}-*"))]
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for number, content in enumerate(inputs):
        (folder / str(number)).write_bytes(content)
    return len(inputs)


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def fuzz(fuzzer: Path, target: str, seconds: int) -> bool:
    seeds = fuzzer.parent / "seeds" / target
    count = write_seeds(seeds, target, not seconds)
    corpus = fuzzer.parent / "corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    plan = ([f"-max_total_time={seconds}", corpus] if seconds
            else ["-seed=1", f"-runs={count + QUICK_MUTATIONS}"])
    started, used = time.monotonic(), processor_seconds()
    done = subprocess.run(
        [fuzzer, f"-dict={HERE}/words.dict", "-timeout=60", "-print_final_stats=1",
         f"-artifact_prefix={fuzzer.parent}/{target}-", *plan, seeds],
        env={"HPCHELP_FUZZ": target, "PATH": "/usr/bin:/bin",
             "UBSAN_OPTIONS": "print_stacktrace=1"},
        stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, errors="replace")
    runs = re.findall(r"executed_units: (\d+)", done.stderr)
    edges = re.findall(r" cov: (\d+)", done.stderr)
    print(f"{target:9} {time.monotonic() - started:5.0f} s, {processor_seconds() - used:4.0f} s of "
          f"processor, {runs[-1] if runs else '?':>8} runs, {edges[-1] if edges else '?':>5} edges",
          flush=True)
    if done.returncode:
        print(re.split(r"(?m)^#\d+\t.*\n", done.stderr)[-1], flush=True)
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fuzzer", type=Path)
    parser.add_argument("targets", nargs="*")
    parser.add_argument("--seconds", type=int, default=0)
    given = parser.parse_intermixed_args()
    known = subprocess.check_output([given.fuzzer], env={}, text=True).split()
    if set(given.targets) - set(known):
        parser.error(f"the targets are: {' '.join(known)}")
    results = [fuzz(given.fuzzer, target, given.seconds) for target in given.targets or known]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
