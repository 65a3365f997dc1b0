"""--help and the man pages name all that the parsers accept."""

import re

import pytest

from installed import command
from product import ROOT, admin, hpchelp


def found(pattern, source):
    names = set(re.findall(pattern, (ROOT / "src" / source).read_text()))
    assert len(names) > 5
    return names


COMMANDS = found(r'\{"([a-z]+)", fits_', "cli/arguments.c")
OPTIONS = found(r'"(--[a-z-]+)"', "cli/arguments.c")
ADMIN_COMMANDS = found(r'\{"([a-z]+)", admin_', "admin/main.c")
ADMIN_OPTIONS = {f"--{name}" for name in found(r'\{"([a-z-]+)", \w+_argument', "admin/main.c")}
ADMIN_OPTIONS.add("--complete")


def words(text):
    return set(re.findall(r"[\w-]+", text))


def page(name):
    text = command("mandoc", "-Tascii", "-Owidth=200", ROOT / "man" / name).stdout
    return re.sub(".\b", "", text)


def test_the_pages_are_well_formed():
    said = command("mandoc", "-Tlint", *(ROOT / "man").iterdir(), check=False).stdout
    assert [line for line in said.splitlines() if "referenced manual not found" not in line] == []


@pytest.mark.parametrize("name, commands, options", [
    ("hpchelp.1", COMMANDS, OPTIONS), ("hpchelp-admin.1", ADMIN_COMMANDS, ADMIN_OPTIONS)])
def test_a_page_has_every_command_and_option(name, commands, options):
    assert set(re.findall(r"^\.It Cm (\w+)", (ROOT / "man" / name).read_text(), re.M)) == commands
    assert {word for word in words(page(name)) if re.match(r"--\w", word)} == options


def test_the_pages_have_every_setting_check_and_variable():
    source = (ROOT / "src/ask/config.c").read_text()
    keys = set(re.findall(r'line->key, "(\w+)"', source))
    keys |= words(" ".join(re.findall(r"keys\[\] = \{(.*?)NULL", source, re.S)))
    assert keys == set(re.findall(r"^\.It Ic (\w+)", (ROOT / "man/hpchelp.conf.5").read_text(),
                                  re.M))
    checks = found(r'\[PROBE_\w+\] = "(.*)"', "model/check.c")
    for text in (page("hpchelp.1"), page("hpchelp.conf.5"), hpchelp("doctor", "--help").stdout):
        assert checks <= words(text)
    variables = {name for path in ROOT.glob("src/*/*.c")
                 for name in re.findall(r'"(HPCHELP_[A-Z]+)"', path.read_text())}
    assert variables <= words(page("hpchelp.1"))


def test_help_has_every_command_and_option():
    text = hpchelp("--help").stdout
    assert set(re.findall(r"^  hpchelp ([a-z]+)", text, re.M)) == COMMANDS
    assert set(re.findall(r"^  (--[a-z-]+)", text, re.M)) == OPTIONS - {"--complete"}
    assert ADMIN_COMMANDS | ADMIN_OPTIONS - {"--help", "--version", "--output", "--complete"} \
        <= words(admin("--help").stdout)


@pytest.mark.parametrize("name", sorted(COMMANDS))
def test_a_commands_help_is_about_it_alone(name):
    done = hpchelp(name, "--help", "--db", "/nonexistent")
    assert done.returncode == 0 and set(re.findall(r"hpchelp (\w+)", done.stdout)) == {name}
    assert done.stdout == hpchelp("help", name).stdout == hpchelp(name, "-h").stdout
    assert ("--send" in done.stdout) == (name == "ticket") and "--json" in done.stdout


@pytest.mark.parametrize("name", sorted(ADMIN_COMMANDS))
def test_an_admin_commands_help_is_about_it_alone(name):
    done = admin(name, "--help")
    assert done.returncode == 0 and set(re.findall(r"^  (\w+)", done.stdout, re.M)) == {name}
