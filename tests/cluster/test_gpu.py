"""GPU findings against a real Slurm. Its GPUs are bare device files, so the tools are stand-ins."""

import re

import pytest

import gpu_tools as tools
from product import fake_tools, reply_of

PROGRAM = "/run/lab/opt/bin/hpchelp"
SHELL = "srun --partition=gpu --gres=gpu:l40s:1 --time=00:30:00 --pty bash"


@pytest.fixture(autouse=True)
def no_jobs(lab):
    lab.sh("scancel --me; while squeue -h --me | grep -q .; do sleep 0.1; done")


def start(lab, options):
    job = lab.submit(options)
    lab.wait_for(job, lambda state: state.startswith("RUNNING"))
    return job


def on_gpus(reply):
    return {f["code"]: f for f in reply["findings"] if "gpu" in f["code"]}


def with_tool(lab, script):
    """A PATH that has this nvidia-smi."""
    fake_tools(lab.folder / "tools", **{"nvidia-smi": script}).chmod(0o755)
    return "PATH=/run/lab/tools:/run/lab/slurm/bin:/usr/bin:/bin"


def inside(lab, launcher, *env):
    return reply_of(lab.run(*launcher.split(), "env", *env, PROGRAM, "--json", "doctor", "gpu"))


def gpus_in_shell(lab, command):
    """Runs an `srun --pty bash` on a terminal, and gives the GPU count that its shell has."""
    done = lab.run("script", "-qec", command, "/dev/null",
                   input=b"echo count=$((SLURM_GPUS_ON_NODE)); exit\n")
    return int(re.search(r"count=(\d+)", done.stdout)[1])


def test_the_login_node_is_normal_and_its_command_gives_a_gpu(lab):
    reply = lab.ask("doctor", "gpu", env=[with_tool(lab, tools.NO_DRIVER)])
    finding, = reply["findings"]
    assert (finding["code"], finding["severity"], reply["exit"]) == ("gpu-login-node", "info", 0)
    assert finding["fix"] == [SHELL]
    assert gpus_in_shell(lab, SHELL) == 1


@pytest.mark.parametrize("scenario, code, severity", [
    ("gpu-without-gres", "gpu-not-requested", "warning"),
    ("gpu-nvidia", "gpu-allocated", "info"),
    ("gpu-amd", "gpu-amd", "info"),
])
def test_scenarios_from_the_login_node(lab, scenario, code, severity):
    job = lab.scenario(scenario)
    path = with_tool(lab, "touch $HOME/ran")
    for command in (["job", job], ["job"]):
        lab.sh("sdiag --reset", user="root")
        found = on_gpus(lab.ask(*command, env=[path]))
        calls = re.search(r"alice .*count:(\d+)", lab.sh("sdiag", user="root"))
        assert 0 < int(calls[1]) <= 12
        assert [(f["code"], f["severity"], f["job"]) for f in found.values()] == [
            (code, severity, job)]
    assert not (lab.folder / "home/alice/ran").exists()
    assert lab.ask("doctor")["codes"].count(code) == 1
    if severity == "warning":
        assert found[code]["fix"] == [SHELL, f"scancel {job}"]
        assert "loses its unsaved work" in found[code]["fix_notes"][1]
        for command in (["doctor"], ["doctor", "jobs"], ["doctor", "gpu"]):
            assert lab.hpchelp(*command).stdout.count(f"scancel {job}") == 1
    else:
        assert "cannot be told from here" in found[code]["message"]
    if scenario == "gpu-nvidia":
        path = with_tool(lab, "echo $SLURM_GPUS_ON_NODE")
        assert lab.sh(f"env {path} {found[code]['fix'][0]}") == "1"
    if scenario == "gpu-amd":
        assert on_gpus(lab.ask("show", "cuda-version"))["gpu-cuda-on-amd"]["fix"] == [SHELL]


def test_waiting_jobs_share_a_finding_and_are_given_gpus(lab):
    jobs = [lab.submit("-H -p gpu"), lab.submit("-H -p gpu")]
    add, _ = on_gpus(lab.ask("job"))["gpu-not-requested"]["fix"]
    lab.sh(add)
    assert not on_gpus(lab.ask("job"))
    for job in jobs:
        lab.sh(f"scontrol release {job}")
        lab.wait_for(job, lambda state: state.startswith("RUNNING"))
        assert gpus_in_shell(lab, f"srun --jobid={job} --overlap --pty bash") == 1


def test_a_waiting_array_can_be_moved_instead(lab):
    lab.submit("-H -p gpu --array=1-20")
    _, move = on_gpus(lab.ask("job"))["gpu-not-requested"]["fix"]
    lab.sh(move)
    assert lab.sh("squeue --me -h -o %P | sort -u") == "cpu"
    assert not on_gpus(lab.ask("job"))


def test_every_way_to_get_a_gpu_counts_as_asking(lab):
    for options in ("-G 1", "--gpus-per-task=1 -n 1", "--exclusive", "--gres=gpu"):
        lab.submit(f"-H -p gpu {options}")
    assert not on_gpus(lab.ask("job"))


def test_inside_a_job(lab):
    step = f"srun --jobid={start(lab, '-p gpu --gres=gpu:l40s:1')} --overlap"
    assert inside(lab, step)["codes"] == ["gpu-unconfirmed"]
    path = with_tool(lab, tools.cards(1))
    assert inside(lab, step, path)["codes"] == ["gpu-visible"]
    for value, code in (("", "gpu-hidden"), ("1", "gpu-overridden")):
        finding, = inside(lab, step, path, f"CUDA_VISIBLE_DEVICES={value}")["findings"]
        assert (finding["code"], finding["fix"]) == (code, ["export CUDA_VISIBLE_DEVICES=0"])
    finding, = inside(lab, f"{step} --gres=none", with_tool(lab, tools.NO_DEVICES))["findings"]
    assert finding["code"] == "gpu-not-in-step"
    assert gpus_in_shell(lab, finding["fix"][0]) == 1
    assert inside(lab, step, with_tool(lab, tools.MISMATCH))["codes"] == ["gpu-driver-mismatch"]


@pytest.mark.parametrize("launcher, codes", [
    ("srun -p gpu -w gpu01", ["gpu-driver-missing", "gpu-not-requested"]),
    ("srun -p gpu --gres=gpu:mi210:1", ["gpu-unconfirmed", "gpu-amd"]),
    ("srun -p cpu", ["gpu-none-in-job"]),
    ("salloc -p gpu --gres=gpu:1", ["gpu-salloc-shell"]),
    ("env SLURM_JOB_ID=99 SLURM_JOB_NODELIST=gpu01", ["gpu-login-node"]),
])
def test_a_missing_nvidia_driver_matters_only_on_an_nvidia_node(lab, launcher, codes):
    assert inside(lab, launcher, with_tool(lab, tools.NO_DRIVER))["codes"] == codes


def test_answers(lab):
    for answer in ("request-gpu", "gpu-not-visible", "gpu-availability", "gpu-usage", "amd-gpu",
                   "multi-gpu"):
        assert lab.ask("show", answer)["codes"][0] == "default-partition-no-gpu"
    assert "gpu:mi210:1" in on_gpus(lab.ask("show", "amd-gpu"))["gpu-login-node"]["fix"][0]
    start(lab, "-p gpu --gres=gpu:l40s:1")
    free = on_gpus(lab.ask("show", "gpu-availability"))["gpu-free"]["message"]
    assert "2 of 3" in free and "l40s: 1 of 2" in free and "mi210: 1 of 1" in free
    assert {f["severity"] for f in lab.ask("show", "gpu-usage")["findings"]} == {"info"}


def test_a_mixed_partition_raises_no_warning(lab):
    lab.sh("scontrol create PartitionName=mixed Nodes=cpu01,gpu01 DefMemPerCPU=100", user="root")
    try:
        start(lab, "-p mixed -x gpu01")
        start(lab, "-p mixed -x cpu01")
        lab.submit("-H -p mixed")
        assert not on_gpus(lab.ask("job"))
        pinned = start(lab, "-p mixed -w gpu01")
        assert on_gpus(lab.ask("job"))["gpu-not-requested"]["job"] == pinned
    finally:
        lab.sh("scancel -p mixed; until scontrol delete PartitionName=mixed; do sleep 0.2; done",
               user="root")


def test_the_command_keeps_to_what_the_user_may_use(lab):
    update = "scontrol update PartitionName=gpu "
    lab.sh(update + "AllowAccounts=course AllowQos=onegpu MaxTime=10", user="root")
    try:
        finding, = lab.ask("doctor", "gpu")["findings"]
        assert "charged to account course" in finding["message"]
        assert gpus_in_shell(lab, finding["fix"][0]) == 1
        assert lab.ask("doctor", "gpu", user="bob")["findings"][0]["fix"] == []
    finally:
        lab.sh(update + "AllowAccounts=ALL AllowQos=ALL MaxTime=2-0", user="root")
