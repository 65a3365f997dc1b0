"""Reads the code out of the answers in kb/: fenced blocks and inline code."""

import re
import textwrap
from pathlib import Path
from typing import Iterator, List, NamedTuple

from product import ROOT

CORE = ROOT / "kb/core"
SITES = sorted(path.parent for path in ROOT.glob("kb/sites/*/site.yaml"))

SLURM_TOOLS = ("sacct sacctmgr salloc sattach sbatch sbcast scancel scontrol scrontab sdiag seff "
               "sinfo sprio squeue sreport srun sshare sstat strigger").split()
PBS_TOOLS = ("pbs_rstat pbsdsh pbsnodes qalter qdel qhold qmgr qmove qrerun qrls qselect qsig "
             "qstat qsub tracejob").split()


def _mention(tools: List[str], directive: str) -> "re.Pattern[str]":
    """Not as a part of an id such as sbatch-vs-srun. ASCII, since Japanese has no spaces."""
    return re.compile(rf"(?<![\w.-])({'|'.join(tools)})(?![\w-])|{directive}", re.ASCII)


SLURM = _mention(SLURM_TOOLS, "#SBATCH")
PBS = _mention(PBS_TOOLS, "#PBS")
BLANK = re.compile(r"\{\{\w+\}\}|<[a-z][a-z-]*>")  # a fact or a placeholder

_PIECE = re.compile(r"^ *```(?P<fence>\w*)\n(?P<block>.*?)^ *```$"
                    r"|^ *:::(?P<condition>[^\n]*)"
                    r"|(?P<ticks>`+)(?P<inline>.+?)(?P=ticks)", re.MULTILINE | re.DOTALL)


class Code(NamedTuple):
    pack: str
    answer: str
    line: int
    fence: str  # the block's language, or "inline"
    text: str
    pbs_only: bool

    def __str__(self) -> str:
        return f"{self.pack}/{self.answer}:{self.line}"


def code_in(markdown: str, pack: str, answer: str, pbs_pack: bool = False) -> Iterator[Code]:
    front_matter = re.match(r"---\n.*?^---$", markdown, re.MULTILINE | re.DOTALL)
    conditions: List[str] = []
    for piece in _PIECE.finditer(markdown, front_matter.end() if front_matter else 0):
        if piece["condition"] is not None:
            _follow(conditions, piece["condition"].strip())
            continue
        line = markdown.count("\n", 0, piece.start()) + 1
        pbs_only = pbs_pack or "pbs" in conditions or "not slurm" in conditions
        if piece["inline"]:
            text = piece["inline"].replace("\n", " ").strip()
            yield Code(pack, answer, line, "inline", text, pbs_only)
        else:
            text = textwrap.dedent(piece["block"])
            yield Code(pack, answer, line, piece["fence"], text, pbs_only)
    assert not conditions, f"{pack}/{answer}: a variant is not closed"


def _follow(conditions: List[str], marker: str) -> None:
    if not marker:
        conditions.pop()
    elif marker == "else":
        conditions.append(f"not {conditions.pop()}".replace("not not ", ""))
    else:
        conditions.append(marker)


def walk_commands(path: Path, pack: str, pbs_pack: bool) -> Iterator[Code]:
    """The `command` and `pbs_command` of each step of a walk.yaml, which are one line each."""
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        command = re.fullmatch(r""" +(?:- )?(pbs_)?command: (["']?)(.+)\2""", line)
        if command:
            yield Code(pack, f"{path.parent.name}/walk", number, "sh", command[3] + "\n",
                       pbs_pack or bool(command[1]))


def scheduler_of(site: Path) -> str:
    return "pbs" if "\nscheduler: pbs" in (site / "site.yaml").read_text("utf-8") else "slurm"


def all_code(language: str = "en") -> List[Code]:
    """Of the core and of every site pack."""
    found: List[Code] = []
    for pack in (CORE, *SITES):
        pbs_pack = pack != CORE and scheduler_of(pack) == "pbs"
        for path in sorted(pack.glob(f"*/{language}.md")):
            found += code_in(path.read_text("utf-8"), pack.name, path.parent.name, pbs_pack)
    return found


def all_walk_commands() -> List[Code]:
    return [code for pack in (CORE, *SITES) for path in sorted(pack.glob("*/walk.yaml"))
            for code in walk_commands(path, pack.name,
                                      pack != CORE and scheduler_of(pack) == "pbs")]
