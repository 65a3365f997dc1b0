"""locales/*.po against the texts in src/."""

import re
import shutil

import pytest

from product import LANGUAGES, ROOT, run

pytestmark = pytest.mark.content


def check(folder):
    return run(["env", f"LOCALES={folder}", ROOT / "scripts/messages", "check"])


def test_every_text_is_translated_with_the_same_blanks():
    assert {path.stem for path in (ROOT / "locales").glob("*.po")} == set(LANGUAGES) - {"en"}
    done = check(ROOT / "locales")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("lang", sorted(set(LANGUAGES) - {"en"}))
def test_translations_keep_their_code(lang):
    catalogue = (ROOT / f"locales/{lang}.po").read_text("utf-8")
    for entry in catalogue.split("\n\n")[1:]:
        source, *others = re.findall(r'^msg\S+ "(.*)"$', entry, re.M)
        # The example question is translated.
        code = [sorted(re.findall(r"`[^`]*`", re.sub(r'\\".*?\\"', "", text)))
                for text in (source, *others)]
        assert all(found == code[0] for found in code), entry


@pytest.mark.parametrize("pattern, replacement", [
    (r'(msgid "See also: {ids}"\nmsgstr )".*"', r'\1""'),
    (r'(msgid "See also: {ids}"\nmsgstr )".*"', r'\1"Pozri {id}"'),
    (r'msgid "See also: {ids}"\nmsgstr ".*"\n', r'msgid "Gone"\nmsgstr "Preč"\n'),
    (r'(msgid_plural "{count} days"\n.*\n.*\n)msgstr\[2\] ".*"', r'\1msgstr[2] ""'),
], ids=["untranslated", "other blank", "missing", "plural form"])
def test_the_check_sees_a_fault(tmp_path, pattern, replacement):
    path = tmp_path / "sk.po"
    shutil.copy(ROOT / "locales/sk.po", path)
    assert check(tmp_path).returncode == 0
    broken, count = re.subn(pattern, replacement, path.read_text("utf-8"))
    assert count == 1
    path.write_text(broken, "utf-8")
    assert check(tmp_path).returncode != 0
