"""`hpchelp check` against the real sbatch."""

import random
import re

from product import write_files

SOUND = [
    ["--time=10", "-t 5", "-t5:30", "--time 0:20:00", "--time=0-0:25", "--time=00:90:00",
     "--time=48:00", "--time=1-", "--time=0-2", "-t '15'", "--time=20 # minutes", "--time=7#8"],
    ["--mem=1G", "--mem 500", "--mem=2gb", "--mem=1500K", "--mem=16", "--mem-per-cpu=200M",
     '--mem-per-cpu "1g"'],
    ["-c 2", "-c1", "--cpus-per-task=2", "--cpus-per-t 1", "-n 2", "--ntasks=3 -c2", "-N1 -n2",
     "--ntasks-per-node=2", "--nodes=2 --ntasks-per-node=3", "--nodes=1-2", "-N 2 -n 1",
     "--tasks-per-node 4", "--mincpus=2", "-n4 --ntasks-per-node=2", "-w cpu01", "-w cpu[01-02]"],
    ["-p cpu", "--partition=cpu", "--part cpu", "-pcpu", "-p debug", "-p gpu --gres=gpu:1",
     "-p gpu --gres=gpu:l40s:2", "-p gpu -G 1", "-p gpu --gpus-per-node=mi210:1",
     "--gres gpu -p gpu", "-p gpu -C amd", "-p legacy"],
    ["-J x", "--job 'my job'", "--mail-type=END,fail", "--array=1-3%2", "-a 0,2-6:2",
     "-A physics", "--account=COURSE", "--qos=onejob", "--requeue", "-Q", "--signal=B:USR1@60",
     "--begin=now+1hour", "--open-mode=append", "-output=x", "-o ~/$USER.out", "--nice", "-d "
     "singleton", "--export=NONE", "--hint=nomultithread", "-m cyclic", "--comment=", "-J=x"],
]
FAULTY = [
    "--tim=5", "--cpus=2", "--gpu=1", "--job_name=x", "--time = 5", "--time= 5", "--time =5",
    "-J my job", "-p=cpu", "-mem=1G", "–t 5", "—time=5", "--time=5\u00a0", "-J 'open", "--time=2h",
    "--time=1.5", "--time=1:2:3:4", "--mem=16GiB", "--mem=1.5G", "--mem=4 G", "--mem=-1",
    "--mem=1G --mem-per-cpu=1G", "-c $N", "-c 0", "-n two", "-n 0", "--nodes=1:ppn=4", "-N 3-2",
    "-l walltime=1:00:00", "--walltime=10", "--memory=1G", "--mem=“1G”", "-p nosuch", "-p CPU",
    "-p cpu,nosuch", "-A nosuch", "-A $PROJECT", "--qos=nosuch", "-C nosuch", "--gres=gpus:1",
    "--gres=foo:1", "--gres=gpu=1", "-p gpu --gres=gpu:a100:1", "--gpus=many", "-w nosuch",
    "-x nosuch", "--reservation=nosuch", "--array=5-1", "--array=a-b", "--array=1..4",
    "--array=1-$N",
    "--mail-type=EMAIL", "--dependency=afterok:JOBID", "--dependency=whenever:1", "--signal=NOPE",
    "--begin=soon", "--open-mode=x", "--requeue=1", "--hold=yes", "--exclusive=yes", "--time",
    "--hint=fast", "-m round", "time=5", ": --time=5", "--time=5 (minutes)", "-Z", r"-J my\ job",
    "--N 1",
    "--segment=2", "--mem=1T", "-c 64", "-N 9", "--gres=gpu:9", "--qos=strict -t 20",
    "-partition cpu", "-time=5", "--array=1-3, 5", "--cpus-per-task=2.0", "--ntasks=1,", "-J",
]
STARTS = ["#!/bin/bash\n"] * 40 + ["", "\n#!/bin/bash\n", "\ufeff#!/bin/bash\n", "#!/bin/bash\r\n"]
MARKERS = ["#SBATCH "] * 30 + ["#SBATCH\t", "#SBATCH", " #SBATCH ", "# SBATCH ", "##SBATCH ",
                               "#sbatch ", "#SLURM ", "\n# a remark\n#SBATCH ", "X=1\n#SBATCH "]
ENDS = [""] * 30 + ["#PBS -l walltime=00:07:00\n", "#SBATCH -t 9\n"]

# Each job waits for a held one. Its own --hold would skip the test of whether any node suits it.
LOOP = """gate=$(sbatch --parsable --hold --wrap=true)
for script in *.sh; do
  echo "@@ $script"
  wait_for="--dependency=afterok:$gate"
  grep -q dependency "$script" && wait_for=--hold
  if job=$(sbatch --parsable "$wait_for" "$script" 2>/dev/null); then
    scontrol -o show job "$job" | head -n 1; scancel "$job"
  fi
done"""


def generate(count):
    chance = random.Random(6)
    for number in range(count):
        options = [chance.choice(group) for group in SOUND if chance.random() < 0.7]
        chance.shuffle(options)
        lines = [chance.choice(MARKERS) + option for option in options]
        if number < 2 * len(FAULTY):
            lines = lines if number >= len(FAULTY) else []
            lines.append("#SBATCH " + FAULTY[number % len(FAULTY)])
        yield (chance.choice(STARTS) + "".join(f"{line}\n" for line in lines) + "true\n"
               + chance.choice(ENDS))


def put(lab, folder, files):
    write_files(lab.folder / "opt" / folder, files)
    lab.sh(f"chmod -R a+rX /run/lab/opt/{folder}", user="root")
    return [f"/run/lab/opt/{folder}/{name}" for name in files]


def reading_of(record):
    def field(name):
        return re.search(rf"\b{name}=([^ ,]+)", record).group(1)

    days, hours, minutes = re.fullmatch(r"(?:(\d+)-)?(\d+):(\d+):00", field("TimeLimit")).groups(0)
    gpus = re.search(r"TresPer(Node|Job)=gres.gpu(?::[a-z]\w*)?(?::(\d+))?", record)
    nodes = int(field("NumNodes").split("-")[0])
    cpus = max(int(field("NumCPUs")), int(field("MinCPUsNode")) * nodes)
    per, amount, unit = re.search(r"MinMemory(CPU|Node)=([\d.]+)(\w)", record).groups()
    memory = int(float(amount) * 1024 ** ("KMGT".index(unit) + 1))
    return {"partition": field("Partition"), "nodes": nodes, "cpus": cpus,
            "time": ((int(days) * 24 + int(hours)) * 60 + int(minutes)) * 60,
            "memory": memory * (cpus if per == "CPU" else nodes),
            "gpus": int(gpus[2] or 1) * (nodes if gpus[1] == "Node" else 1) if gpus else 0}


def test_generated_headers_are_read_as_sbatch_reads_them(lab):
    scripts = {f"{number:03}.sh": text for number, text in enumerate(generate(420))}
    paths = put(lab, "headers", scripts)
    verdicts = lab.sh(f"cd /run/lab/opt/headers; {LOOP}").split("@@ ")[1:]
    reply = lab.ask("check", *paths)
    assert set(reply["statuses"].values()) == {"ok"}
    wrong, accepted = [], 0
    for path, text, verdict, ours in zip(paths, scripts.values(), verdicts, reply["requests"]):
        errors = [f for f in reply["findings"] if f["file"] == path and f["severity"] == "error"]
        if "JobId=" not in verdict:
            wrong += [] if errors else [(text, "sbatch refuses it")]
            continue
        accepted += 1
        theirs = reading_of(verdict)
        if theirs != {key: ours[key] for key in theirs}:
            wrong.append((text, {k: (ours[k], v) for k, v in theirs.items() if ours[k] != v}))
        # Slurm also accepts jobs that wait for ever.
        wrong += [(text, f["code"]) for f in errors if not re.search("limit|unfit", f["code"])]
    assert not wrong, "\n".join(map(repr, wrong))
    assert len(verdicts) == 420 and 150 < accepted < 270


def test_limits_are_told_on_the_right_line(lab):
    cases = [
        ("-p cpu\n-t 2-0", "time-over-limit", 3, "allows 24 h"),
        ("-J x\n-t 2:00:00", "default-partition-unfit", 3, "--partition=cpu"),
        ("-p cpu\n--mem=40G", "memory-over-limit", 3, "allows 32 GB"),
        ("-p cpu\n-c 9", "cpus-over-limit", 3, "allows 8 CPUs"),
        ("-p gpu -G 2\n-N 2", "nodes-over-limit", 3, "allows 1 node"),
        ("-p gpu\n--gres=gpu:3", "gpus-over-limit", 3, "allows 2 GPUs"),
        ("-p cpu -q strict\n-c 4", "policy-limit", 3, "QOS strict allows 2 CPUs"),
        ("-p cpus", "unknown-partition", 2, "debug, cpu, gpu"),
        ("-p legacy", "partition-closed", 2, "DOWN"),
        ("-p gpu", "no-gpu-requested", 2, "--gres=gpu:1"),
        ("-p gpu\n--gres=gpu:mi210:1", "cuda-on-amd", 4, "AMD"),
        ("-p gpu -G 1\n-C amd", "cuda-on-amd", 4, "AMD"),
    ]
    files = {f"{number}.sh": "#!/bin/bash\n#SBATCH " + header.replace("\n", "\n#SBATCH ")
             + "\nmodule load cuda\nsrun ./run\n" for number, (header, *_) in enumerate(cases)}
    for path, (header, code, line, words) in zip(put(lab, "limits", files), cases):
        first = lab.ask("check", path)["findings"][0]
        assert (first["code"], first["line"]) == (code, line), header
        assert words in first["message"], header


def test_defaults_and_variables_reach_the_closing_line_and_nothing_is_submitted(lab):
    [path] = put(lab, "plain", {"job.sh": "#!/bin/bash\n#SBATCH -p debug -c 2\n./run\n"})
    before = int(lab.submit("--hold"))
    done = lab.hpchelp("check", path)
    assert done.returncode == 0
    assert done.stdout.endswith("partition debug, 2 CPUs, 2 GB of memory, no GPU, 30 min\n")
    reply = lab.ask("check", path, env=["SBATCH_PARTITION=cpu"])
    assert reply["codes"] == ["directive-overridden"]
    assert reply["requests"][0]["memory"] == 8 * 1024 ** 3
    assert int(lab.submit("--hold")) == before + 1
