"""The inputs that each fuzz target starts from, gathered from the other tests and from kb/."""

import ast
import json
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PLANT = "a;evil $(evil)\x1b[2J"
QUOTA_TOOLS = ["linux", "lfs", "gpfs", "beegfs", "ceph", "zfs"]  # as enum quota_tool


def files(*patterns: str) -> list[str]:
    return [path.read_text("utf-8", "surrogateescape")
            for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def captures(pattern: str) -> list[str]:
    return [re.sub(r"\A\$ .*\n|\[exit \d+\]\n\Z", "", text)
            for text in files(f"tests/captures/{pattern}")]


def parts(*patterns: str) -> list[str]:
    return [part for text in files(*patterns) for part in re.split(r"(?m)^=== .*\n", text)[1:]]


def literals(*tests: str, holding: str = "\n") -> list[str]:
    """The texts in the source of whole-program tests."""
    found = []
    for source in files(*(f"tests/program/test_{test}.py" for test in tests)):
        found += [node.value for node in ast.walk(ast.parse(source))
                  if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    return [text for text in found if re.search(holding, text)]


def c_literals(*patterns: str) -> list[str]:
    runs = [run for text in files(*patterns)
            for run in re.findall(r'(?:"(?:[^"\\\n]|\\.)*"\s*)+', text)]
    return ["".join(re.findall(r'"((?:[^"\\\n]|\\.)*)"', run))
            .replace("\\n", "\n").replace("\\r", "\r").replace('\\"', '"') for run in runs]


def slurm_row(source: str, values: dict[str, str]) -> str:
    """With the fields that the probe asks for, in its order."""
    table = re.search(r"fields\[FIELD_COUNT.*?};", files(f"src/probe/{source}.c")[0], re.S)
    return "".join(values.get(name, "") + "^" for name in re.findall('"(.*?)"', table[0])) + "\n"


def queue(**changes: str) -> str:
    return "=== squeue\n" + slurm_row("slurm_jobs", {
        "JobArrayID": "7", "JobID": "7", "ArrayJobID": "7", "State": "PENDING", "Partition": "cpu",
        "Account": "lab", "QOS": "normal", "UserName": "alice", "BatchFlag": "1", "NumTasks": "1",
        "tres-alloc": "cpu=4,mem=8G,node=1,gres/gpu=1", "tres-per-node": "gres:gpu:a100:1",
        "MinCpus": "4", "MinMemory": "8G", "TimeLimit": "9-00:00:00", "TimeUsed": "0:00",
        "SubmitTime": "1799990000", "StartTime": "1800009000", "Dependency": "afterok:6(failed)",
        "Name": PLANT, "WorkDir": f"/home/{PLANT}", "Command": f"/home/{PLANT}/run.sh", **changes})


def accounting(table: str) -> str:
    head, *rows = [line.split("|") for line in table.splitlines()]
    return "=== sacct -np\n" + "".join(slurm_row("slurm_history", {
        **dict(zip(head, row)), "JobIDRaw": row[0], "User": "alice", "End": "1799999000",
        "WorkDir": f"/home/{PLANT}", "SubmitLine": "sbatch -J a;evil run;evil.sh"}) for row in rows)


def slurm() -> list[str]:
    cluster = (f"=== show partition\n{captures('slurm-22.05/scontrol-partitions.txt')[0]}"
               "=== sinfo\nn1^cpu^mixed^2/6/0/8^16000^gpu:a100:2^gpu:a100:1(IDX:0)^fast^none^\n"
               "=== sacctmgr\nalpha|lab||normal,long|\n=== id\nalice lab\n")
    limits = f"=== assoc_mgr\n{captures('slurm-22.05/*.assoc-mgr.txt')[0]}"
    reservation = f"=== reservation\n{captures('slurm-22.05/maintenance.reservation.txt')[0]}"
    reasons = re.findall(r'{"(\w+)"', files("src/probe/slurm_reason.c")[0])
    return ([queue(Reason=reason) + cluster + reservation for reason in reasons]
            + [queue(Reason="AssocGrpCpuLimit") + limits + cluster,
               queue(State="RUNNING", NodeList="n[1-2]", TimeUsed="8-23:59:00") + cluster,
               "=== show config\nAccountingStorageEnforce = associations\nPrivateData = users\n"]
            + [accounting(table) + "=== squeue\n" + cluster
               for table in captures("slurm-*/*.sacct.txt") if table.startswith("JobID|")])


def pbs() -> list[str]:
    cluster = "".join(f"=== {command}\n{captures(f'openpbs/{name}.txt')[0]}" for command, name in
                      [("-Qf", "qstat-Qf"), ("-Bf", "qstat-Bf"), ("pbsnodes", "pbsnodes-a")])
    jobs = [re.sub(r"(Job_Owner = )\w+", r"\1alice", text).replace("/home/", "/home/a;evil/")
            for text in captures("openpbs/*.qstat-*f*.txt")]
    return ([f"=== qselect\n7.head\n=== qstat -w\n{job}{cluster}" for job in jobs]
            + [f"=!= q\n{text}" for text in captures("openpbs/qstat.*.txt")])


def quota() -> list[str]:
    return [f"{index}\n=== \n{text}" for index, tool in enumerate(QUOTA_TOOLS)
            for text in captures(f"quota/{tool}*")] + c_literals("tests/probe/test_volume.c") + [
        json.dumps({"version": 1, "timestamp": 1, "quotas": [
            {"type": "user", "path": "/home", "user": "alice", "total_block_usage": 9,
             "block_limit": 9, "total_file_usage": 1, "file_limit": 2}]})]


def ssh() -> list[str]:
    view = ("^\nname login1\nuid 7\nhome /home/a;evil\nconf yes\nPBS_SCP /bin/scp\nmom yes\n"
            "scp-exists yes\nusecp *:/home /home\nfile 0 777 7\nfile 2 666 0\n"
            "listed 1:# ssh-rsa AAAAB3 x\nidentity /home/a;evil/.ssh/id_rsa\tssh-rsa AAAAB3\n")
    trials = [f"^\n{text}^\n" for text in captures("ssh/*.ssh.txt")] + [
        "^\n^\nhello\n^\nshell bash\nfolder mode 500\nown yes\nspace 0 9 0 9\n"]
    return ([f"=== PBS_CONF_FILE\n{view}=== sh\n{trial}" for trial in trials]
            + [f"=!= sh\n{text}" for text in captures("ssh/*scp.txt") + captures("mom-logs/*.txt")])


def banner() -> list[str]:
    values = [{"name": "job", "kind": 0, "value": "7"}, {"name": "at", "kind": 4, "value": 9}]
    hint = {"topic": 2, "code": "out-of-memory", "severity": 0, "answer": None, "job": "7",
            "command": "hpchelp job 7", "ended": 1, "checked": 1, "expires": 2,
            "sentences": [{"source": "`{job}` {at}", "plural": None, "count": 0, "values": values}]}
    return [json.dumps({"format": 1, "key": "key", "hints": [hint], "statuses": [3] * 9,
                        "hidden_answers": ["a"], "is_complete": True, "visits.count": 1}) + "\n"]


def questions() -> list[str]:
    return [line.split("\t")[1] for line in files("tests/questions/plain.tsv")[0].splitlines()]


def trees() -> list[str]:
    row = ["tr", "", "", ["p", "", "", ["t", "a {{user}}", ""],
                          ["a", "", "https://a", ["code", "b", ""]]]]
    group = ["group", "", "", ["pre", "ls\n", "sh"], ["h", "", "", ["b", "", "", ["t", "c", ""]]]]
    return [json.dumps(["group", "", "", block]) for block in (
        ["table", "", "", row, row], ["ol", "", "3", group], ["ul", "", "", group],
        ["q", "", "", group], ["variant", "", "slurm", group, group])]


SEEDS = {
    "slurm": slurm, "pbs": pbs, "quota": quota, "ssh": ssh, "banner": banner, "doc": trees,
    "question": questions,
    "gpu": lambda: [f"=== {tool}\n{text}" for tool in ("nvidia-smi", "rocm-smi", "amd-smi")
                    for text in captures("gpu/*.txt") + literals("gpu", holding="GPU.*:|card")
                    + ["GPU 0: A100 (UUID: GPU-1)\n  MIG 1g.5gb Device 0: (UUID: MIG-2)\n"]],
    "script": lambda: files("tests/scripts/*.sh", "tests/scripts/*.pbs")
    + parts("tests/scripts/*.txt") + literals("check", "pbs_check"),
    "log": lambda: files("tests/logs/known/*.log") + parts("tests/logs/written.txt")
    + captures("*/*log.txt"),
    "mail": lambda: parts("tests/tickets/tune.txt") + literals("reply")
    + [text for text in c_literals("tests/read/test_mail.c") if "\n" in text],
    "chat": lambda: [f"{question}\n{onward}" for question, onward in zip(
        questions(), literals("chat", holding=r"\A.{1,30}\Z"))],
    "startup": lambda: c_literals("tests/read/test_startup.c"),
    "secrets": lambda: c_literals("tests/read/test_secrets.c"),
    "site": lambda: files("kb/sites/*/site.yaml", "tests/formats/*/site.yaml"),
    "answer": lambda: files("kb/core/job-*/en.md", "kb/core/gpu-*/ja.md"),
    "words": lambda: files("kb/core/chat.yaml", "kb/core/*/walk.yaml", "kb/core/j*/patterns.txt"),
    "markdown": lambda: literals("import_markdown", "import_layouts"),
    "rst": lambda: literals("import_rst"),
    "html": lambda: literals("import_html", holding="<"),
    "text": lambda: literals("import_*", holding=r"\A[^<`]*\n[^<`]*\Z"),
    "snapshot": lambda: [json.dumps(json.loads(text), separators=(",", ":"))
                         for text in files("tests/formats/*.json")],
    "notices": lambda: literals("notices") + re.findall(r"(?s)```ini\n(.*?)```",
                                                        files("docs/banner.md")[0]),
    "settings": lambda: literals("faults", "banner*", "gaps", "ticket_mail", holding=" = "),
    "web": lambda: c_literals("tests/web/*.c") + literals("import_site", holding="(?i)allow:") + [
        "200\n0\n0\n2\n\ntext/html\n\n\n\nab",
        'hpchelp-gap/1 {"kind":"none","lang":"en","question":"why"}'],
}
