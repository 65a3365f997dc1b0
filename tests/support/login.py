"""A user who logs in to a node of their own, whose scheduler prints the rows that it is given."""

import json
import os
import sys
import time

from product import ROOT, build_pack, fake_tools, hpchelp, reply_of, write_files

# So that what is shown does not depend on the load of the machine.
PATIENT = "banner_deadline = 1 min\nbanner_refresh_deadline = 1 min\ndeadline = 1 min\n"
# The disk that the tests run on may be nearly full.
NO_QUOTA = "off = quota\n"


def wait_until(holds, seconds=30):
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Login:
    def __init__(self, folder):
        self.folder, self.now = folder, int(time.time())
        self.home, self.tmp = folder / "home", folder / "tmp"
        self.state = self.home / ".local/state/hpchelp/state"
        self.cache = self.tmp / f"hpchelp-{os.getuid()}"
        self.tmp.mkdir()
        self.rows = {"squeue": [], "sacct": []}
        write_files(folder, {"calls": "", "reservations": "No reservations in the system\n",
                             "rows.json": json.dumps(self.rows)})
        write_files(self.state.parent, {"state": "visits.cluster = 1 3 0\nvisits.alpha = 1 3 0\n"
                                                 "visits.beta = 1 3 0\n"})
        replay = f"exec {sys.executable} -S {ROOT}/tests/support/replayed_slurm.py " \
                 f"{folder}/rows.json"
        self.tools(squeue=f'{replay} squeue "$@"', sacct=f'{replay} sacct "$@"',
                   scontrol=f'case $* in *reservation) cat {folder}/reservations;; *) false; esac')
        self.env = {"PATH": folder / "bin", "HOME": self.home, "TMPDIR": self.tmp,
                    "HPCHELP_CONF": folder / "conf"}
        self.settings("")

    def tools(self, **scripts):
        fake_tools(self.folder / "bin", **{
            name: f'echo "{name} $*" >>{self.folder}/calls\n{script}'
            for name, script in scripts.items()})

    def calls(self, tool=""):
        return [line for line in (self.folder / "calls").read_text().splitlines()
                if line.startswith(tool)]

    def settings(self, text, usual=PATIENT + NO_QUOTA):
        write_files(self.folder, {"conf": f"{usual}notices = {self.folder}/notices\n{text}\n"})

    def notices(self, content):
        write_files(self.folder, {"notices": content})

    def site(self, text, **files):
        self.env["HPCHELP_DB"] = build_pack(self.folder, {"site.yaml": f"name: X\n{text}\n",
                                                          **files})

    def add(self, tool, **row):
        self.rows[tool].append(row)
        write_files(self.folder, {"rows.json": json.dumps(self.rows)})

    def queue(self, job, state="PENDING", **fields):
        self.add("squeue", **{"JobArrayID": job, "JobID": job, "ArrayJobID": job, "State": state,
                              "Name": "train", "BatchFlag": 1, **fields})

    def stuck(self, job="7", **fields):
        self.queue(job, Reason="JobHeldAdmin", **fields)

    def ended(self, job, state="FAILED", ago=600, **fields):
        self.add("sacct", **{"JobID": job, "JobIDRaw": job, "State": state, "ExitCode": "1:0",
                             "Start": self.now - ago - 60, "End": self.now - ago, "NodeList": "n1",
                             "JobName": "work", "Partition": "cpu",
                             "SubmitLine": "sbatch a.sh", **fields})

    def run(self, *args, env=None, **options):
        return hpchelp(*args, env={**self.env, **(env or {})}, **options)

    def banner(self, *args, **options):
        done = self.run("banner", *args, **options)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def ask(self, *args, **options):
        return reply_of(self.run("--json", *args, **options))

    def facts(self):
        (path,) = self.cache.glob("*.facts")
        return path

    def age(self, seconds=601):
        """Makes the cache that much older."""
        for stamp in self.cache.glob("*.stamp"):
            os.utime(stamp, (time.time() - seconds,) * 2)
        facts = json.loads(self.facts().read_text("utf-8"))
        for hint in facts["hints"]:
            hint["checked"] -= seconds
            hint["expires"] -= seconds
        self.facts().write_text(json.dumps(facts))
