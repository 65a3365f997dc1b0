"""Stand-ins for nvidia-smi, rocm-smi and amd-smi, since no test machine has a GPU."""

import shlex

from product import ROOT


def saying(text, status=0):
    """A script for fake_tools."""
    return f"printf '%s\\n' {shlex.quote(text)}; exit {status}"


def replaying(name):
    """A script that repeats tests/captures/gpu/NAME."""
    _, *lines, status = (ROOT / "tests/captures/gpu" / name).read_text().splitlines()
    return saying("\n".join(lines), int(status.strip("[exit ]")))


def cards(count):
    return saying("\n".join(f"GPU {n}: NVIDIA L40S (UUID: GPU-c0ffee0{n})" for n in range(count)))


NO_DRIVER = replaying("nvidia.driver-not-loaded.L.txt")
NO_LIBRARY = replaying("nvidia.no-library.L.txt")
NO_AMD_DRIVER = replaying("rocm-smi.driver-not-loaded.txt")
# These are written after the form of published output.
NO_DEVICES = saying("No devices were found", 6)
MISMATCH = saying("Failed to initialize NVML: Driver/library version mismatch", 18)
LOST = saying("GPU 0: NVIDIA L40S (UUID: GPU-c0ffee00)\n"
              "Unable to determine the device handle for gpu 0000:41:00.0: Unknown Error", 15)
SLICES = saying("GPU 0: NVIDIA A100-SXM4-40GB (UUID: GPU-c0ffee00)\n"
                "  MIG 3g.20gb     Device  0: (UUID: MIG-aa)\n"
                "  MIG 1g.5gb      Device  1: (UUID: MIG-bb)")
ROCM = saying("device,Card series,Card model\ncard0,Instinct MI210,0x0c34\ncardsystem,6.3.6")
AMD_SMI = saying("GPU: 0\n    BDF: 0000:03:00.0\n\nGPU: 1\n    BDF: 0000:04:00.0")
