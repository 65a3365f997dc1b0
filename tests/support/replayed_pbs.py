"""qstat, qselect and pbsnodes that answer from recorded output, as OpenPBS selects and refuses.

    replayed_pbs.py FOLDER TOOL ARGUMENT...

FOLDER/jobs holds the jobs' records, FOLDER/no-history switches history off, and each call is added
to FOLDER/calls. Other replies are files named after the command, ending in "[exit N]".
"""

import re
import sys
from pathlib import Path


def read(path):
    return path.read_text(encoding="latin-1")


def replay(path):
    text, status = re.fullmatch(r"(?:\$ [^\n]*\n)?(.*)\[exit (\d+)\]\n", read(path), re.S).groups()
    print(text, end="", file=sys.stderr if int(status) else sys.stdout)
    return int(status)


def records(folder):
    """From each job's number to its record."""
    parts = read(folder / "jobs").split("\0")
    return {re.match(r"Job Id: ([^.]*)", part)[1]: part for part in parts if part}


def has_ended(record):
    return re.search(r"job_state = (.)", record)[1] == "F"


def qselect(jobs, args):
    for number, record in jobs.items():
        is_listed = "-x" in args or not has_ended(record)
        if is_listed and f"Job_Owner = {args[-1]}@" in record and not re.search(r"\[\d", number):
            print(f"{number}.pbs-head")
    return 0


def qstat(jobs, args):
    status = 0
    for number in (arg.split(".")[0] for arg in args if not arg.startswith("-")):
        if number not in jobs:
            print(f"qstat: Unknown Job Id {number}.pbs-head", file=sys.stderr)
            status = 153
        elif has_ended(jobs[number]) and "-x" not in args:
            print(f"qstat: {number}.pbs-head Job has finished, use -x or -H to obtain historical "
                  "job information", file=sys.stderr)
            status = 35
        elif number.endswith("[]") and "-t" in args:
            print("".join(jobs[other] for other in jobs if other.startswith(number[:-1])), end="")
        else:
            print(jobs[number], end="")
    return status


def main(folder, tool, args):
    with open(folder / "calls", "a", encoding="utf-8") as calls:
        print(tool, *args, file=calls)
    for name in (" ".join([tool, *args[:3]]), tool):
        if (folder / "replies" / name).exists():
            return replay(folder / "replies" / name)
    if "-x" in args and (folder / "no-history").exists():
        print(f"{tool}: PBS is not configured to maintain job history ", file=sys.stderr)
        return 0
    return {"qstat": qstat, "qselect": qselect}[tool](records(folder), args)


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="latin-1")
    sys.exit(main(Path(sys.argv[1]), sys.argv[2], sys.argv[3:]))
