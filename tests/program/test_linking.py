"""Hardening, and libraries that a user's modules cannot swap."""

import re

import pytest

from installed import BARE, PROGRAMS, assert_answers, command
from product import BUILD, ROOT, run, write_files

pytestmark = pytest.mark.content


def libraries(program, **env):
    listing = run(["/usr/bin/ldd", program], env=env).stdout
    return dict(re.findall(r"(\S+) => (.*) \(0x", listing))


def library(folder, name, source, *flags):
    write_files(folder, {"source.c": source})
    command("cc", "-shared", "-fPIC", "source.c", f"-Wl,-soname,{name}", "-o", name, *flags,
            cwd=folder)


@pytest.mark.parametrize("name", PROGRAMS)
def test_hardening(name):
    elf = command("readelf", "-Whld", "--dyn-syms", BUILD / name).stdout
    for sign in (r"Type: +DYN", "GNU_RELRO", r"Flags:.* NOW", r"GNU_STACK.* RW ",
                 "__stack_chk_fail", r"__\w+printf_chk"):
        assert re.search(sign, elf), sign
    assert "TEXTREL" not in elf and "RUNPATH" not in elf
    assert all(f.startswith("/") for f in re.search(r"rpath: \[(.*)\]", elf)[1].split(":"))


@pytest.mark.parametrize("flags, fortifies", [
    ("-O2", True), ("-O0 -g", False), ("-O1 -fsanitize=address", False),
    ("-O2 -D_FORTIFY_SOURCE=1", False), ("-O2 -U_FORTIFY_SOURCE", False)])
def test_fortify_gives_way_to_the_builders_flags(tmp_path, flags, fortifies):
    done = command("make", "-n", f"BUILD={tmp_path}", f"CFLAGS={flags}",
                   tmp_path / "obj/src/base/buf.o")
    # Some compilers define it themselves.
    is_built_in = "_FORTIFY_SOURCE" in command("cc", "-O2", "-dM", "-E", "-xc", "/dev/null").stdout
    assert ("-D_FORTIFY_SOURCE=2" in done.stdout) == (fortifies and not is_built_in)
    assert done.stdout.index("-fstack-protector-strong") < done.stdout.index(flags)


def test_decoys_of_every_library_are_passed_over(tmp_path):
    library(tmp_path, "decoy", "int nothing;")
    for name in {name for program in PROGRAMS for name in libraries(BUILD / program)}:
        if "/" not in name:
            (tmp_path / name).symlink_to("decoy")
    env = {**BARE, "LD_LIBRARY_PATH": str(tmp_path)}
    assert run(["/bin/true"], env=env).returncode != 0
    assert_answers(BUILD / "bin/hpchelp", **env)
    for program in PROGRAMS:
        listing = run([BUILD / program], env={**env, "LD_TRACE_LOADED_OBJECTS": "1"}).stdout
        assert "libc.so" in listing and str(tmp_path) not in listing, listing


def link(folder, archives, *arguments):
    write_files(folder, {"main.c": "int value(void); int main(void) { return value(); }"})
    done = command(ROOT / "scripts/link", "program", archives, "auto", "cc", "-fPIE", "-pie",
                   "main.c", *arguments, cwd=folder)
    return done.stdout, run([folder / "program"], env={"LD_LIBRARY_PATH": folder / "other"})


def archive(folder, source, *flags):
    write_files(folder, {"static.c": source})
    command("cc", "-c", "static.c", *flags, cwd=folder)
    command("ar", "rcs", "libx.a", "static.o", cwd=folder)


def test_a_modules_library_and_its_own_stay_those_of_the_build(tmp_path):
    for folder, number in (("deep", 7), ("other", 9)):
        library(tmp_path / folder, "liby.so", f"int deep(void) {{ return {number}; }}")
    library(tmp_path / "a module", "libx.so", "int deep(void); int value(void) { return deep(); }",
            "-L../deep", "-ly")
    (tmp_path / "unused").mkdir()
    _, done = link(tmp_path, "", "-Lunused", "-La module", "-Ldeep", "-lx")
    assert done.returncode == 7
    assert "unused" not in command("readelf", "-d", tmp_path / "program").stdout


@pytest.mark.parametrize("source, flag, status", [
    ("int value(void) { return 5; }", "-fPIC", 5),
    ("int n = 5; int *at(void) { return &n; } int value(void) { return *at(); }", "-fno-pic", 7),
    ("int missing(void); int value(void) { return missing(); }", "-fPIC", 7)])
def test_an_archive_that_does_not_link_gives_way(tmp_path, source, flag, status):
    library(tmp_path / "lib", "libx.so", "int value(void) { return 7; }")
    archive(tmp_path / "lib", source, flag)
    said, done = link(tmp_path, "x", "-Llib", "-lx")
    assert done.returncode == status and ("shares its libraries" in said) == (status == 7)


def test_the_archive_of_another_version_is_not_taken(tmp_path):
    library(tmp_path / "module", "libx.so", "int value(void) { return 7; }")
    archive(tmp_path / "system", "int value(void) { return 5; }", "-fPIC")
    assert link(tmp_path, "x", "-Lmodule", "-Lsystem", "-lx")[1].returncode == 7
