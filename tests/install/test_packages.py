"""A clone outside the checkout, built once, and then installed by make, dpkg and rpm."""

import os
import pwd
import shutil
import tempfile
import warnings
from pathlib import Path

import pytest

from installed import PROGRAMS, VERSION, assert_answers, command, files_under
from product import ROOT

AS_ROOT = [] if os.geteuid() == 0 else ["sudo"]


@pytest.fixture(scope="module")
def source():
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        clone = Path(folder) / f"hpchelp-{VERSION}"
        # The checkout may be another user's.
        trusted = {"GIT_CONFIG_GLOBAL": f"{folder}/gitconfig"}
        Path(folder, "gitconfig").write_text("[safe]\ndirectory = *\n")
        if (ROOT / ".git").exists() and \
                not command("git", "status", "--porcelain", env=trusted).stdout:
            command("git", "clone", ROOT.as_uri(), clone, env=trusted, umask=0o022)
        else:
            warnings.warn("No .git, or uncommitted changes: testing a copy instead of a clone.")
            shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".git", "build"))
        command("make", f"-j{os.cpu_count()}", cwd=clone, umask=0o022)
        yield clone


def relink(source):
    """A package links the objects again, with its own flags and no archive."""
    for program in PROGRAMS:
        (source / "build" / program).unlink()


def assert_shares_libraries(program):
    elf = command("readelf", "-d", program).stdout
    assert "libsqlite3" in elf and "libicuuc" in elf and "(RPATH)" in elf


def test_make_install_without_root(source):
    home = source.parent / "a home"
    home.mkdir()
    user = {}
    if not AS_ROOT:
        nobody = pwd.getpwnam("nobody")
        os.chown(home, nobody.pw_uid, nobody.pw_gid)
        user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
    command("make", "install", "PREFIX=~/.local", cwd=source, env={"HOME": str(home)}, **user)
    away = source.rename(source.with_name("away"))
    try:
        assert_answers(home / ".local/bin/hpchelp")
    finally:
        away.rename(source)
    command("make", "uninstall", f"PREFIX={home}/.local", cwd=source, **user)
    assert files_under(home) == []


def test_the_debian_package(source):
    if not shutil.which("apt-get"):
        pytest.skip("this is no Debian system")
    relink(source)
    command("dpkg-buildpackage", "--build=binary", "--no-sign", "--no-pre-clean", cwd=source,
            env={"DEB_BUILD_OPTIONS": "noautodbgsym"})
    package, = source.parent.glob("hpchelp_*.deb")
    command("lintian", "--fail-on", "error,warning", package)
    if command("dpkg-query", "--status", "hpchelp", check=False).returncode == 0 or \
            Path("/usr/bin/hpchelp").exists():
        pytest.skip("hpchelp is installed here, and this would remove it")
    try:
        command(*AS_ROOT, "dpkg", "--install", package)
        assert_answers("/usr/bin/hpchelp")
        assert_shares_libraries("/usr/bin/hpchelp")
        command("/usr/bin/hpchelp-admin", "export", "-o", source.parent / "web")
        assert Path("/etc/profile.d/hpchelp.sh").exists()
    finally:
        command(*AS_ROOT, "dpkg", "--purge", "hpchelp")
    assert not Path("/usr/share/hpchelp").exists()


def test_the_rpm_unpacked(source, tmp_path):
    relink(source)
    command("rpmbuild", "-bb", "--nodeps", "--build-in-place", "--define", f"_topdir {tmp_path}",
            "--define", "debug_package %{nil}", "packaging/hpchelp.spec", cwd=source)
    package, = tmp_path.glob("RPMS/*/*.rpm")
    command("sh", "-c", 'rpm2cpio "$0" | cpio -id', package, cwd=tmp_path)
    assert_answers(tmp_path / "usr/bin/hpchelp")
    assert_shares_libraries(tmp_path / "usr/bin/hpchelp")
