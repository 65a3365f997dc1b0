"""A reader of the answers: picks out the Slurm examples and types them in the lab, as alice."""

import itertools
import re
import shlex
import time
from typing import Dict, Iterable, List, NamedTuple, Optional

from content import BLANK, SLURM, SLURM_TOOLS, Code
from example_tables import (BLANKS, CANNOT_RUN, INSIDE_A_JOB, NAMES, NOT_SLURM, OPTIONS_OF,
                            STAND_INS)
from product import run, write_files

# squeue and sinfo complain of a wrong field and still exit with 0.
COMPLAINT = re.compile(r"error|invalid|fatal|unknown|unrecognized|not found", re.IGNORECASE)
TOO_BIG = re.compile(r"configuration is not available|can not be satisfied|time limit is invalid"
                     r"|Node count specification invalid|More processors requested"
                     r"|nodes not in this partition|Memory required by task is not available")
# What a tool says of an option that it knows, when prose names it without the rest.
INCOMPLETE = re.compile(r"requires an argument|^Try \"\w+ --help\"|No command given"
                        r"|Batch script is empty")
OPENS_SHELL = re.compile(r"^(salloc (?!--version).*|srun .*--pty bash)(  # .*)?\n", re.MULTILINE)
DEFAULT_JOB = "#!/bin/bash\n./my_program\n"

HOME_FILES = {
    **{f"bin/{name}": "#!/bin/sh\n" for name in STAND_INS},
    "bin/watch": '#!/bin/sh\nexec "$@"\n',
    # A person waits for the job before reading its output.
    "bin/cat": '#!/bin/sh\nuntil [ -s "$1" ]; do sleep 0.1; done\nexec /bin/cat "$@"\n',
    ".bash_profile": "PATH=$HOME/bin:/run/lab/slurm/bin:$PATH\nunset -f module\n",
    # An interactive shell gets the rest of the block that opened it.
    ".bashrc": "[[ $- == *i* && -t 0 ]] || return 0\ntouch opened\nbash -e typed-next\nexit\n",
    "venvs/myenv/bin/activate": "",
    "workspace/demo/alice/data": "",
}


class Example(NamedTuple):
    source: Code
    commands: str  # for bash, with facts and placeholders still in it
    script: str = DEFAULT_JOB  # job.sh
    incomplete: bool = False


def looks_like_slurm(code: Code) -> bool:
    if code.fence != "inline":
        return code.fence != "text" and bool(SLURM.search(code.text))
    if re.match(r"\w+: ", code.text):  # a tool's message
        return False
    is_option = re.match(r"--?[A-Za-z]", code.text) and not code.pbs_only
    return bool(is_option or SLURM.search(code.text))


def examples_in(codes: Iterable[Code]) -> List[Example]:
    return [example_of(code) for code in codes
            if looks_like_slurm(code) and code.text not in NOT_SLURM.get(code.answer, ())]


def example_of(code: Code) -> Example:
    text = code.text
    if text.lstrip("#").lower() in SLURM_TOOLS:
        return Example(code, f"{text.lstrip('#').lower()} --version")
    if text.startswith("#!"):
        return Example(code, "sbatch job.sh", text)
    if re.search(r"^ *#SBATCH", text, re.MULTILINE):
        return Example(code, "sbatch job.sh", f"#!/bin/bash\n{text}\ntrue\n")
    for start, options in INSIDE_A_JOB.items():
        if text.startswith(start):
            return Example(code, f"sbatch {options} job.sh", f"#!/bin/bash -e\n{text}\n")
    if text.startswith("-"):
        text = command_for(code)
    lone_option = code.fence == "inline" and re.fullmatch(r"\w+ -[\w-]+", text)
    return Example(code, text, incomplete=bool(lone_option))


def command_for(options: Code) -> str:
    for answer, pattern, command in OPTIONS_OF:
        if answer == options.answer and re.fullmatch(pattern, options.text):
            return command.format(options.text)
    if re.fullmatch(r"-[\w-]+", options.text):
        return f"sbatch {options.text}"
    return f"sbatch --test-only {options.text} job.sh"


class Reader:
    def __init__(self, lab):
        self.lab = lab
        self.home = lab.folder / "home/alice"
        self.numbers = itertools.count()
        self.jobs: Dict[str, str] = {}
        # Refusing at once what a partition can never run spares a wait for each such example.
        with open(lab.folder / "etc/slurm.conf", "a") as settings:
            settings.write("EnforcePartLimits=ALL\nAccountingStoreFlags=job_script\n"
                           "Licenses=demo:1\n")
        lab.sh("scontrol reconfigure && scontrol update NodeName=cpu02 State=RESUME", user="root")
        self._write(self.home, HOME_FILES)

    def fault_of(self, example: Example, patience: int = 40) -> Optional[str]:
        """What went wrong, or None. `patience` is the seconds that a command or job may take."""
        names_partition = re.search(r"--partition|(?<!\S)-p ", example.commands + example.script)
        for partition in (None, "cpu", "gpu"):
            fault = self._attempt(example, partition, patience)
            if not fault or names_partition or not TOO_BIG.search(fault):
                break
        return fault

    def _attempt(self, example: Example, partition: Optional[str], patience: int) -> Optional[str]:
        commands = self._fill(example.commands + "\n", example.source.pack)
        script = self._fill(example.script, example.source.pack)
        unfilled = BLANK.search(commands + script)
        if unfilled:
            return f"{unfilled[0]} has no value in example_tables.py"
        shell = OPENS_SHELL.search(commands)
        split = shell.end() if shell else len(commands)
        folder = self.home / f"example-{next(self.numbers)}"
        self._write(folder, {"typed": commands[:split], "typed-next": commands[split:],
                             "job.sh": script, "my_program": "#!/bin/sh\n", "inputs.txt": "a\n"})
        at_terminal = not example.incomplete and (bool(shell) or "--pty" in commands)
        status, messages = self._type(folder, partition, at_terminal, patience)
        if status or COMPLAINT.search(messages):
            if not self._is_excused(example, messages):
                self._cancel_jobs(folder)
                return f"exit status {status} from\n{commands}{messages}"
        if shell and not (folder / "opened").exists():
            return f"no shell on a terminal from\n{commands}{messages}"
        if example.incomplete or not re.search(r"\bsbatch (?!--test-only|--version)", commands):
            return None
        return self._fault_of_jobs(folder, "--hold" in commands, patience)

    def _type(self, folder, partition: Optional[str], at_terminal: bool, patience: int):
        """The exit status and the messages. A terminal mixes them with the output."""
        command = f"timeout --foreground -k 2 {patience} bash -e -o pipefail typed"
        if at_terminal:
            command = f"script -qec {shlex.quote(command)} /dev/null >&2"
        variables = [f"{tool}_PARTITION={partition}" for tool in ("SBATCH", "SALLOC", "SLURM")]
        done = self.lab.run("env", "TERM=dumb", *(variables if partition else ()), "bash", "-c",
                            f". ~/.bash_profile && cd {folder.name} && {command}")
        return done.returncode, done.stderr

    @staticmethod
    def _is_excused(example: Example, messages: str) -> bool:
        lines = messages.splitlines()
        if example.commands in CANNOT_RUN:
            return bool(lines) and CANNOT_RUN[example.commands][1] in lines[0]
        return example.incomplete and bool(lines) and all(map(INCOMPLETE.search, lines))

    def _fault_of_jobs(self, folder, held: bool, patience: int) -> Optional[str]:
        """Every job submitted from the folder must run to a good end, with a clean log."""
        if held:
            self.lab.sh(f"scontrol release {','.join(self._jobs_from(folder))}")
        deadline = time.monotonic() + patience
        while True:
            states = set(self._jobs_from(folder).values())
            alive = any(state.startswith(("PENDING", "RUNNING", "COMPLETING")) for state in states)
            if not alive or time.monotonic() > deadline:
                break
            time.sleep(0.1)
        logs = "".join(path.read_text() for path in folder.iterdir()
                       if path.suffix in (".out", ".err", ".log"))
        if {state.split()[0] for state in states} == {"COMPLETED"} and not COMPLAINT.search(logs):
            return None
        self._cancel_jobs(folder)
        return f"its jobs are {', '.join(sorted(states)) or 'missing'}\n{logs}"

    def _jobs_from(self, folder) -> Dict[str, str]:
        rows = self.lab.sh("squeue --me -h -r -t all -o '%Z|%i|%T %r'").splitlines()
        return {job: state for directory, job, state in (row.split("|") for row in rows)
                if directory.endswith(f"/{folder.name}")}

    def _cancel_jobs(self, folder) -> None:
        jobs = self._jobs_from(folder)
        if jobs:
            self.lab.run("scancel", *jobs)

    def _fill(self, text: str, pack: str) -> str:
        for pattern, name in NAMES.get(pack, {}).items():
            text = re.sub(pattern, name, text)
        if "<jobid>" in text:
            text = text.replace("<jobid>", self._job_for(text))
        return BLANK.sub(lambda blank: BLANKS.get(blank[0], blank[0]), text)

    def _job_for(self, commands: str) -> str:
        if re.search(r"\b(sacct|seff) ", commands):
            return self._job("COMPLETED", "-p cpu", "true")
        running = self._job("RUNNING", f"-p gpu -w {BLANKS['<node>']} --qos=onejob")
        if re.search(r"\b(sstat|srun|sattach) ", commands):
            return running
        # The QOS keeps it behind the running one, whatever an example changes in it.
        return self._job("PENDING", "-p cpu -t 4:00:00 --qos=onejob")

    def _job(self, state: str, options: str, script: str = "sleep 3600") -> str:
        """A job in that state: the last one, unless an example has cancelled it."""
        job = self.jobs.get(state)
        if not job or (state != "COMPLETED" and not self.lab.state(job).startswith(state)):
            job = self.jobs[state] = self.lab.submit(options, script)
            self.lab.wait_for(job, lambda now: now.startswith(state))
            if state == "COMPLETED":  # accounting hears of it a little later
                self.lab.sh(f"until sacct -nX -j {job} | grep -q COMPLETED; do sleep 0.2; done")
        return job

    def _write(self, folder, files: Dict[str, str]) -> None:
        write_files(folder, files)
        for name in files:
            (folder / name).chmod(0o755)
        run(["chown", "-R", f"--reference={self.home}", folder], check=True)
