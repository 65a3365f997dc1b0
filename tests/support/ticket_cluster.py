"""A user with a failed job and a waiting one, on stand-ins for squeue and sacct."""

import json
import os
import sys
import time

from product import ROOT, ask, build_pack, fake_tools, hpchelp, write_files

SITE = """name: Example Centre
support: {email: help@example.org, url: "https://help.example.org/new"}
"""
ERROR = "ModuleNotFoundError: No module named 'torch'"


class User:
    def __init__(self, folder, log=f"starting\n{ERROR}\n", site=SITE, **fields):
        self.folder = folder
        self.snapshot = folder / "ticket.json"
        now = int(time.time())
        ended = {"State": "FAILED", "ExitCode": "1:0", "Start": now - 60, "End": now,
                 "AllocTRES": "cpu=1,mem=1024M,node=1", "UID": os.getuid(), "Partition": "cpu",
                 "ElapsedRaw": 60, "TimelimitRaw": 100, "NodeList": "node17", "JobName": "train",
                 "WorkDir": str(folder), "SubmitLine": "sbatch train.sh", **fields}
        rows = {"sacct": [{**ended, "JobID": "4242", "JobIDRaw": "4242"}],
                "squeue": [{"JobArrayID": "4250", "JobID": "4250", "ArrayJobID": "4250",
                            "State": "PENDING", "Reason": "JobHeldUser", "Name": "next"}]}
        write_files(folder, {"rows.json": json.dumps(rows), "slurm-4242.out": log})
        tool = f"{sys.executable} -S {ROOT}/tests/support/replayed_slurm.py {folder}/rows.json"
        self.tools(**{name: f'exec {tool} {name} "$@"' for name in rows})
        self.settings("mail = off")
        self.env = {"PATH": folder / "bin", "HPCHELP_CONF": folder / "conf", "TMPDIR": folder}
        if site:
            self.env["HPCHELP_DB"] = build_pack(folder, {"site.yaml": site})

    def tools(self, **scripts):
        fake_tools(self.folder / "bin", **scripts)

    def settings(self, text):
        write_files(self.folder, {"conf": f"deadline = 1 min\ncluster = alpha\n{text}\n"})

    def ask(self, *args, **options):
        return ask(*args, env=self.env, **options)

    def run(self, *args, **options):
        return hpchelp(*args, env=self.env, **options)

    def save(self, *args):
        reply = self.ask("ticket", *args, "--save", self.snapshot)
        assert reply["exit"] == 0, reply["error"]
        return reply
