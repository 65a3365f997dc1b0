"""`doctor gpu` with a job's variables and stand-in tools, where no scheduler can be asked."""

import pytest

import gpu_tools as tools
from product import ask, build_pack, fake_tools, hpchelp

JOB = {"SLURM_JOB_ID": "7", "SLURMD_NODENAME": "g1", "SLURM_JOB_NODELIST": "g[1-2]"}
ONE = {**JOB, "SLURM_JOB_GPUS": "2", "SLURM_GPUS_ON_NODE": "1", "CUDA_VISIBLE_DEVICES": "0"}
TWO = {**ONE, "SLURM_JOB_GPUS": "2,3", "SLURM_GPUS_ON_NODE": "2"}
AMD = {**ONE, "CUDA_VISIBLE_DEVICES": None, "ROCR_VISIBLE_DEVICES": "0"}


def doctor(folder, env, *options, nvidia=None, rocm=None, amd=None):
    scripts = {"nvidia-smi": nvidia, "rocm-smi": rocm, "amd-smi": amd}
    path = fake_tools(folder, **{name: script for name, script in scripts.items() if script})
    return ask(*options, "doctor", "gpu", env={**env, "PATH": path})


@pytest.mark.parametrize("env, value, listed, code, restored", [
    (ONE, "0", 1, "gpu-visible", None),
    (ONE, "2", 4, "gpu-visible", None),  # devices are not confined
    (ONE, "GPU-c0ffee00", 1, "gpu-visible", None),
    (ONE, None, 1, "gpu-visible", None),
    (TWO, "1,0", 2, "gpu-visible", None),
    ({**TWO, "SLURM_NTASKS": "2"}, "1", 2, "gpu-visible", None),
    (ONE, "", 1, "gpu-hidden", "0"),
    (ONE, "-1", 4, "gpu-hidden", "2"),
    (ONE, "$(id)\x1b[2J", 1, "gpu-hidden", "0"),
    (ONE, "2", 1, "gpu-overridden", "0"),  # the node's number, inside a confined job
    (ONE, "0", 4, "gpu-overridden", "2"),  # another job's card
    (ONE, "0,1", 1, "gpu-overridden", "0"),
    (ONE, "GPU-bad", 1, "gpu-overridden", "0"),
    (ONE, None, 4, "gpu-overridden", "2"),
    (TWO, "0", 2, "gpu-overridden", "0,1"),
    (TWO, "0,1", 1, "gpu-not-found", None),
])
def test_the_selection_is_held_against_what_was_given(tmp_path, env, value, listed, code, restored):
    reply = doctor(tmp_path, {**env, "CUDA_VISIBLE_DEVICES": value}, nvidia=tools.cards(listed))
    assert reply["codes"] == [code]
    finding = reply["findings"][0]
    assert finding["fix"] == ([f"export CUDA_VISIBLE_DEVICES={restored}"] if restored else [])
    assert finding["job"] == "7" and "\x1b" not in finding["message"]


@pytest.mark.parametrize("script, code, evidence", [
    (tools.NO_DRIVER, "gpu-driver-missing", "couldn't communicate"),
    (tools.NO_LIBRARY, "gpu-driver-missing", "libnvidia-ml"),
    (tools.MISMATCH, "gpu-driver-mismatch", "version mismatch"),
    (tools.NO_DEVICES, "gpu-not-found", "No devices"),
    (tools.LOST, "gpu-not-found", "device handle"),
])
def test_a_broken_node_is_for_staff(tmp_path, script, code, evidence):
    reply = doctor(tmp_path, ONE, nvidia=script, rocm=tools.NO_AMD_DRIVER)
    finding, = reply["findings"]
    assert (finding["code"], finding["fix"], reply["exit"]) == (code, [], 1)
    assert evidence in finding["evidence"]
    assert "g1" in finding["message"] and "staff" in finding["message"]


@pytest.mark.parametrize("script, status", [
    (None, "ok"), ("echo rubbish", "failed"), ("true", "failed"), ("yes", "failed"),
    (tools.cards(1).replace("exit 0", "exit 255"), "failed"), ("sleep 60", "timeout")])
def test_visible_is_not_claimed_without_a_listing(tmp_path, script, status):
    reply = doctor(tmp_path, ONE, nvidia=script)
    assert (reply["codes"], reply["statuses"]["gpu"]) == (["gpu-unconfirmed"], status)
    assert reply["exit"] == (0 if status == "ok" else 3)


def test_the_tool_gets_the_library_path_of_a_container(tmp_path):
    script = f'[ "$LD_LIBRARY_PATH" = /libs ] || {{ {tools.NO_LIBRARY}; }}; {tools.cards(1)}'
    reply = doctor(tmp_path, {**ONE, "LD_LIBRARY_PATH": "/libs"}, nvidia=script)
    assert reply["codes"] == ["gpu-visible"]


@pytest.mark.parametrize("env, scripts, codes", [
    (AMD, {"rocm": tools.ROCM, "nvidia": tools.NO_DRIVER}, ["gpu-visible", "gpu-amd"]),
    (AMD, {"amd": tools.AMD_SMI}, ["gpu-visible", "gpu-amd"]),
    (AMD, {"nvidia": tools.NO_DRIVER}, ["gpu-unconfirmed", "gpu-amd"]),
    (AMD, {"rocm": tools.NO_AMD_DRIVER}, ["gpu-driver-missing", "gpu-amd"]),
    (ONE, {"rocm": tools.ROCM, "nvidia": tools.NO_DRIVER}, ["gpu-visible", "gpu-amd"]),
    ({**ONE, "ROCR_VISIBLE_DEVICES": "0"}, {}, ["gpu-unconfirmed"]),  # Slurm's default
    ({**AMD, "CUDA_HOME": "/opt/cuda"}, {"rocm": tools.ROCM}, ["gpu-cuda-on-amd", "gpu-visible"]),
    ({**AMD, "LOADEDMODULES": "gcc/12:CUDA/12.4"}, {}, ["gpu-cuda-on-amd", "gpu-unconfirmed"]),
    ({**AMD, "HIP_VISIBLE_DEVICES": "5"}, {"rocm": tools.ROCM}, ["gpu-overridden", "gpu-amd"]),
])
def test_amd(tmp_path, env, scripts, codes):
    assert doctor(tmp_path, env, **scripts)["codes"] == codes


def test_mig_names_the_slice_of_the_job(tmp_path):
    reply = doctor(tmp_path, {**ONE, "CUDA_VISIBLE_DEVICES": "MIG-bb"}, nvidia=tools.SLICES)
    assert reply["codes"] == ["gpu-visible", "gpu-mig"]
    assert "sees 1 GPU." in reply["findings"][0]["message"]
    assert "(1g.5gb)" in reply["findings"][1]["message"]


@pytest.mark.parametrize("env, script, codes", [
    (JOB, tools.NO_DEVICES, ["gpu-not-requested"]),
    (JOB, tools.cards(4), ["gpu-not-requested"]),
    ({**JOB, "CUDA_VISIBLE_DEVICES": "0"}, tools.NO_DEVICES, ["gpu-not-requested"]),
    (JOB, tools.NO_DRIVER, ["gpu-none-in-job"]),  # a CPU node with the same image
    ({**JOB, "SLURMD_NODENAME": None}, tools.NO_DRIVER, ["gpu-salloc-shell"]),
    ({"PBS_JOBID": "7.srv", "CUDA_VISIBLE_DEVICES": "GPU-c0ffee00"}, tools.cards(1),
     ["gpu-visible"]),
    ({}, tools.NO_DRIVER, ["gpu-outside-job"]),
    ({}, tools.cards(1), ["gpu-outside-job"]),
    ({}, tools.MISMATCH, ["gpu-driver-mismatch", "gpu-outside-job"]),
])
def test_places(tmp_path, env, script, codes):
    assert doctor(tmp_path, env, nvidia=script)["codes"] == codes


def test_nothing_to_ask_is_unavailable():
    reply = ask("doctor", "gpu")
    assert (reply["statuses"], reply["codes"], reply["exit"]) == ({"gpu": "unavailable"}, [], 3)
    assert "not checked" in hpchelp("doctor", "gpu").stdout


def test_the_pack_tells_the_vendor_and_the_gres(tmp_path):
    index = build_pack(tmp_path, {"site.yaml": """\
format: 1
name: Test
partitions:
  - {name: accel, gpus: 4, gpu_type: a100, max_time: 10 min}
nodes:
  - {names: [g1], gpus: 4, gpu_vendor: amd}
"""})
    env = {**ONE, "CUDA_HOME": "/opt/cuda"}
    finding = doctor(tmp_path, env, "--db", index, nvidia=tools.NO_DRIVER)["findings"][0]
    assert finding["code"] == "gpu-cuda-on-amd"
    assert finding["fix"] == ["srun --partition=accel --gres=gpu:a100:1 --time=00:10:00 --pty bash"]
