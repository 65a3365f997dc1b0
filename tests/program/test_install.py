"""make install, uninstall and dist, with the build at hand."""

import os
import re
import shutil
import stat
import tarfile

import pytest

from installed import BARE, PROGRAMS, VERSION, assert_answers, command, files_under
from product import BUILD, ROOT, reply_of, run, write_files

pytestmark = pytest.mark.content

OWN = {"etc/hpchelp.conf": "deadline = 3 s\n", "etc/hpchelp.notices": "en = Down.\n",
       "share/hpchelp/site.db": "ours", "bin/other": "", "share/doc/hpchelp/examples/ours": ""}


def make(*words, **options):
    return command("make", "-s", "-o", "all", f"BUILD={BUILD}", *words, **options)


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    """Installed under a strict umask, at an awkward path, and then moved."""
    folder = tmp_path_factory.mktemp("install")
    make("install", f"DESTDIR={folder}/a stage", "PREFIX=/opt/it's \"é\" *", umask=0o077)
    assert stat.S_IMODE((folder / "a stage/opt").stat().st_mode) == 0o755
    return (folder / "a stage/opt/it's \"é\" *").rename(folder / "moved tree")


def test_everyone_may_read_and_only_the_owner_write(tree):
    for path in tree.rglob("*"):
        is_run = path.is_dir() or str(path.relative_to(tree)) in PROGRAMS
        assert stat.S_IMODE(path.stat().st_mode) == (0o755 if is_run else 0o644), path


def test_a_moved_tree_answers_also_through_links(tree, tmp_path):
    (tmp_path / "current").symlink_to(tree)
    (tmp_path / "ask").symlink_to(tmp_path / "current/bin/hpchelp")
    for program in (tree / "bin/hpchelp", tmp_path / "current/bin/hpchelp", tmp_path / "ask"):
        assert_answers(program)


def test_it_has_all_that_the_build_has_and_its_examples_build(tree, tmp_path):
    assert set(files_under(BUILD / "share/hpchelp")) <= set(files_under(tree / "share/hpchelp"))
    examples = tree / "share/doc/hpchelp/examples"
    done = run([tree / "bin/hpchelp-admin", "build", examples / "labic", "-o", tmp_path / "a.db"])
    assert done.returncode == 0, done.stderr
    settings = re.sub(r"^#(?=\w)", "", (examples / "hpchelp.conf").read_text(), flags=re.M)
    write_files(tmp_path, {"conf": settings})
    done = run([tree / "bin/hpchelp", "--db", tmp_path / "a.db", "--version"],
               env={**BARE, "HPCHELP_CONF": tmp_path / "conf"})
    assert (done.stdout, done.stderr) == (f"hpchelp {VERSION}\n", "")


def test_the_banner_is_off_until_the_site_says(tree, tmp_path):
    write_files(tmp_path, {"notices": "en = Down.", "conf": f"notices = {tmp_path}/notices"})
    env = {**BARE, "TMPDIR": tmp_path, "HPCHELP_CONF": tmp_path / "conf"}
    assert run([tree / "bin/hpchelp", "banner", "--login"], env=env).stdout == ""
    assert not list((tree / "etc").glob("hpchelp.*"))


def test_lmod_loads_it_through_a_link_and_unloads_it(tree, tmp_path):
    (tmp_path / "modules/hpchelp").mkdir(parents=True)
    (tmp_path / "modules/hpchelp/1").symlink_to(tree / "share/modulefiles/hpchelp" / VERSION)
    done = run(["/bin/bash", "-ec", """
        module() { eval "$(/usr/share/lmod/lmod/libexec/lmod bash "$@")"; }
        module load hpchelp
        command -v hpchelp; echo "$MANPATH"; echo "$XDG_DATA_DIRS"
        module unload hpchelp
        echo "$PATH"
        """], env={"PATH": "/usr/bin:/bin", "HOME": tmp_path, "MODULEPATH": tmp_path / "modules"})
    program, pages, data, path = done.stdout.splitlines()
    assert program == f"{tree}/bin/hpchelp" and pages.startswith(f"{tree}/share/man"), done.stderr
    assert data == f"{tree}/share:/usr/local/share:/usr/share" and path == "/usr/bin:/bin"


def test_an_upgrade_and_uninstall_leave_the_sites_files(tree, tmp_path):
    prefix = write_files(shutil.copytree(tree, tmp_path / "p"), {**OWN, "share/hpchelp/old": ""})
    with open(prefix / "share/hpchelp/manifest", "a", encoding="utf-8") as manifest:
        manifest.write("share/hpchelp/old\n")
    with open(prefix / "share/hpchelp/core.db", "rb") as in_use:
        assert "build --from" in make("install", f"PREFIX={prefix}/").stdout
        assert os.fstat(in_use.fileno()).st_nlink == 0
    assert files_under(prefix) == sorted([*files_under(tree), *OWN])
    assert "site.db" in make("uninstall", f"PREFIX={prefix}").stdout
    assert {name: (prefix / name).read_text() for name in files_under(prefix)} == OWN
    assert not (prefix / "share/man").exists()
    assert "nothing" in make("uninstall", f"PREFIX={prefix}").stdout


def test_site_db_is_served_and_one_command_renews_it(tree, tmp_path):
    prefix = shutil.copytree(tree, tmp_path / "p")
    index = prefix / "share/hpchelp/site.db"
    pack = write_files(tmp_path / "pack", {"site.yaml": "name: A", "scratch/en.md": "Fridays."})
    for source in ([pack], ["--from", index]):
        assert run([prefix / "bin/hpchelp-admin", "build", *source, "-o", index]).returncode == 0
        reply = reply_of(run([prefix / "bin/hpchelp", "--json", "--no-probe", "show", "scratch"],
                             env=BARE))
        assert "Fridays." in reply["answers"][0]["text"]


def test_usr_has_its_etc_beside_it_and_uninstall_leaves_nothing(tmp_path):
    make("install", f"DESTDIR={tmp_path}", "PREFIX=/usr")
    assert (tmp_path / "etc/profile.d/hpchelp.sh").exists() and not (tmp_path / "usr/etc").exists()
    make("uninstall", f"DESTDIR={tmp_path}", "PREFIX=/usr")
    assert [path.name for path in tmp_path.rglob("*")] == ["usr"]


@pytest.mark.parametrize("prefix", ["", "relative"])
def test_a_prefix_is_absolute(tmp_path, prefix):
    done = make("install", f"DESTDIR={tmp_path}/", f"PREFIX={prefix}", check=False)
    assert done.returncode and "absolute" in done.stdout and not list(tmp_path.iterdir())


def test_the_archive_is_the_same_when_made_from_itself(tmp_path):
    name = f"hpchelp-{VERSION}"
    command("make", "-s", "dist", f"BUILD={tmp_path}")
    with tarfile.open(tmp_path / f"{name}.tar.gz") as archive:
        names = archive.getnames()
    assert f"{name}/Makefile" in names
    assert not [n for n in names if re.match(r"[^/]*/(build|\.git)(/|$)", n)]
    command("tar", "-xf", f"{name}.tar.gz", cwd=tmp_path)
    command("make", "-s", "dist", cwd=tmp_path / name)
    first, second = (folder / f"{name}.tar.gz" for folder in (tmp_path, tmp_path / name / "build"))
    assert first.read_bytes() == second.read_bytes()


def test_the_packages_have_the_makefiles_version():
    assert (ROOT / "debian/changelog").read_text().startswith(f"hpchelp ({VERSION}) ")
    assert re.search(rf"^Version: +{VERSION}$", (ROOT / "packaging/hpchelp.spec").read_text(), re.M)
