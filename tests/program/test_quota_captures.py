"""Every recorded reply of a quota tool gives the right numbers, or is called unknown."""

import time

import pytest

from product import ROOT, ask, build_pack, fake_tools

CAPTURES = ROOT / "tests/captures/quota"
TOOLS = {"linux": ("quota", "quota"), "lfs": ("lustre", "lfs"), "gpfs": ("gpfs", "mmlsquota"),
         "beegfs": ("beegfs", "beegfs-ctl"), "zfs": ("zfs", "zfs")}
GIB = 1024 ** 3
USED = 1843200 * 1024
SPACE, FILES = (USED, 10 * GIB, 12 * GIB), (20480, 100000, 120000)
OVER = (11 * GIB, 10 * GIB, 12 * GIB)

# A finding is its code, then (used, soft, hard) for each thing that has a limit.
OK = ("quota-ok", SPACE, FILES)
SOFT = ("quota-over-soft", OVER, FILES)
EXPIRED = ("quota-grace-expired", OVER, FILES)
SOFT_FILES = ("quota-over-soft", SPACE, (110000, 100000, 120000))
NONE, UNKNOWN = ("quota-none",), ("quota-unknown",)

# Patterns of file names, the probe's status, and the findings. The first that matches holds.
EXPECTED = [
    ("*quiet *nfs-eperm* *no-rquotad.one-fs *other-user *project-id *storage-down *wrapped.human",
     "failed", [UNKNOWN]),
    ("*no-rquotad.wpv *no-quota-fs.wpv *unused.plain *header-only", "ok", [UNKNOWN]),
    ("*no-limits* *no-quota*one-fs *not-enabled *subdir*", "ok", [NONE]),
    ("*inactive-ost", "failed", [("quota-unknown", SPACE, FILES)]),
    ("*grace-expired*", "ok", [EXPIRED]),
    ("*soft-blocks* linux.nfs.*", "ok", [SOFT]),
    ("*soft-files*", "ok", [SOFT_FILES]),
    ("*hard-only*", "ok", [("quota-full", (12 * GIB, None, 12 * GIB))]),
    ("*hard-blocks", "ok", [("quota-full", (12 * GIB, 10 * GIB, 12 * GIB), FILES)]),
    ("*two-fs* *wrapped*", "ok", [SOFT, OK]),
    ("*user-and-group*", "ok", [OK, OK]),
    ("*unused.wpv", "ok", [("quota-ok", (0, 10 * GIB, 12 * GIB), (0, 100000, 120000))]),
    ("lfs*human", "ok", [("quota-ok", (int(1.758 * GIB), 10 * GIB, 12 * GIB), FILES)]),
    ("linux* lfs*", "ok", [OK]),
    ("*one-pool", "ok", [("quota-ok", (0, None, 10 * GIB), (0, None, 100000))]),
    ("*two-pools", "ok", [("quota-full", (11 * GIB, None, 10 * GIB))]),
    ("beegfs.csv", "ok", [("quota-ok", (USED, None, 10 * GIB), (20480, None, 100000))]),
    ("zfs*", "ok", [("quota-ok", (USED, None, 10 * GIB))]),
]
GRACE = {"linux.soft-blocks.plain": 6 * 86400, "linux.soft-files.plain": 45000,
         "lfs-2.15.soft-blocks": 7 * 86400 - 5, "lfs-2.17.soft-files": 45000}
RECORDED_AT = 1798189389


@pytest.fixture(scope="module")
def indexes(tmp_path_factory):
    site = "name: X\nfilesystems: [{role: home, quota_tool: %s}]\n"
    return {tool: build_pack(tmp_path_factory.mktemp(tool), {"site.yaml": site % tool})
            for tool, _ in TOOLS.values()}


def replay(capture, folder):
    """A script that prints it, with its moments moved to now."""
    lines = capture.read_text().splitlines()[1:]
    status = lines.pop()[6:-1] if lines and lines[-1].startswith("[exit") else 0
    text = "".join(line + "\n" for line in lines)
    for moment in (1798188889, 1798234389, 1798729389):
        text = text.replace(str(moment), str(moment - RECORDED_AT + int(time.time())))
    (folder / "reply").write_text(text)
    return f"cat {folder}/reply {'>&2' if text.startswith('quota: ') else ''}; exit {status}"


@pytest.mark.parametrize("capture", sorted(CAPTURES.glob("*.txt")), ids=lambda path: path.stem)
def test_capture(capture, indexes, tmp_path):
    tool, command = TOOLS[capture.name.replace("-", ".").split(".")[0]]
    status, expected = next(row[1:] for row in EXPECTED
                            if any(capture.match(f"{glob}.txt") for glob in row[0].split()))
    path = fake_tools(tmp_path / "bin", **{command: replay(capture, tmp_path)})
    reply = ask("--db", indexes[tool], "doctor", "quota", env={"PATH": path, "HOME": tmp_path})
    findings = [f for f in reply["findings"] if f["code"].startswith("quota-")]
    found = [(f["code"], *((bar["used"], bar["soft"], bar["hard"]) for bar in f["usage"]))
             for f in findings]
    if SOFT in expected and OK in expected and NONE in found:
        found.remove(NONE)  # neither of the two file systems is this machine's
    assert (reply["statuses"]["quota"], found) == (status, expected)
    if capture.stem in GRACE:
        assert GRACE[capture.stem] in [bar["grace"] for bar in findings[0]["usage"]]
