"""squeue and sacct that print given rows, with the fields and separator that they are asked for.

    replayed_slurm.py ROWS.json TOOL ARGUMENT...
"""

import json
import re
import sys


def sacct(rows, args):
    fields = args[args.index("-o") + 1].split(",")
    end = args[args.index("--delimiter") + 1]
    if "StdOut" in fields and not any("StdOut" in row for row in rows):
        sys.exit('sacct: error: Invalid field requested: "StdOut"')
    wanted = [arg.split("=")[1] for arg in args if arg.startswith("--jobs=")]
    for row in rows:
        is_step = "." in row["JobID"]
        if is_step and {"-X", "-npX"} & set(args):
            continue
        if not wanted or re.match(wanted[0] + "([._+]|$)", row["JobID"]):
            print("".join(str(row.get(field, "")) + end for field in fields))


def squeue(rows, args):
    fields = [field.split(":", 1) for field in args[args.index("-O") + 1].split(",")]
    for row in rows:
        print("".join(str(row.get(name, "(null)")) + end for name, end in fields))


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as source:
        given = json.load(source)[sys.argv[2]]
    {"sacct": sacct, "squeue": squeue}[sys.argv[2]](given, sys.argv[3:])
