"""hpchelp-admin export: the files, and the folder that they go to."""

import getpass
import os
import re
import shutil

import pytest
from product import LANGUAGES, ROOT, admin, ask, build_pack, write_files
from web_pack import BASE, HOSTILE_TITLE, PACK, Page


def export(folder, index=None):
    done = admin("export", "-o", folder, *(["--db", index] if index else []))
    assert done.returncode == 0, done.stderr
    return folder


def page_at(path):
    return Page(path.read_text("utf-8"))


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*")
            if path.is_file()}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return build_pack(tmp_path_factory.mktemp("export"), PACK)


@pytest.fixture(scope="module")
def site(index):
    return export(index.parent / "new/www", index)


def test_every_answer_and_code_has_its_addresses(index, site):
    codes = re.findall(r'= *\w+\("([\w-]+)",', (ROOT / "src/model/finding.c").read_text("utf-8"))
    codes.append("no-brewing")
    for name in ask("--db", index, "topics")["ids"] + codes + ["old-tea"]:
        for lang in (*LANGUAGES, "."):
            assert (site / lang / name / "index.html").is_file()
    listing = page_at(site / "en/findings.html")
    assert set(codes) <= set(listing.values("id")) and "Do not brew in a job." in listing.text
    assert not list(site.rglob("job-held"))


@pytest.mark.content
def test_every_link_is_relative_and_leads_to_a_file(site):
    for path in [*site.glob("*.html"), *site.glob("*/*.html"), *site.glob("ja/*/*.html")]:
        page = page_at(path)
        page.assert_harmless()
        assert len(set(page.values("id"))) == len(page.values("id")), path
        for tag, attrs in page.elements:
            address = attrs.get("href") or attrs.get("src") or "#"
            if address[0] != "#" and not (tag == "a" and ":" in address):
                target = os.path.normpath(path.parent / address.split("#")[0])
                assert target.startswith(str(site)) and os.path.isfile(target), (path, address)


def test_a_page_holds_the_site_and_both_schedulers_but_not_the_operator(site):
    text = page_at(site / "en/job-pending/index.html").text
    for part in ("Fridays are busy on tiny.", "squeue --me", "qstat -fw",
                 f"{BASE}/en/job-pending/"):
        assert part in text
    assert text.count("A job waits until") == 1
    assert "30 min" in page_at(site / "en/partitions/index.html").text
    text = page_at(site / "en/tea/index.html").text
    assert "/scratch/$USER" in text and "Hello <user>" in text and getpass.getuser() not in text


def test_markup_in_content_stays_text(site):
    for name in ("en/tea", "en/old-tea", "tea", "en"):
        page = page_at(site / name / "index.html")
        page.assert_harmless()
        assert HOSTILE_TITLE in page.text
    assert "<" not in (site / "en/words.js").read_text("utf-8")


def test_each_cluster_gets_its_own_facts_under_its_name(tmp_path):
    index = build_pack(tmp_path, {"site.yaml": """format: 1
name: Acme
clusters:
  - {name: alpha, hosts: ["*"], scheduler: slurm, partitions: [{name: fast, default: true}]}
  - {name: beta, scheduler: pbs, partitions: [{name: workq, default: true}]}
  - {name: gamma, scheduler: slurm, partitions: [{name: fast, default: true}]}
"""})
    html = (export(tmp_path / "www", index) / "en/partitions/index.html").read_text("utf-8")
    variants = {}
    for name, text in re.findall(r'<h2 class="for">(.*?)</h2>(.*?)</section>', html, re.S):
        variants[name] = variants.get(name, "") + text
    assert variants.keys() == {"alpha · gamma", "beta"}
    assert "--partition=fast" in variants["alpha · gamma"] and "workq" in variants["beta"]
    assert "workq" not in variants["alpha · gamma"] and "sbatch" not in variants["beta"]


def test_a_second_export_removes_only_what_the_first_wrote(site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "www")
    foreign = {".htaccess": "Require valid-user\n", "en/tea/photo.png": "tea"}
    write_files(folder, foreign)
    style = folder / "hpchelp.assets/style.css"
    os.utime(style, (1, 1))
    export(folder)
    assert contents(folder) == contents(write_files(export(tmp_path / "fresh"), foreign))
    assert not (folder / "old-tea").exists() and style.stat().st_mtime == 1


@pytest.mark.parametrize("files, culprit", [
    ({"thesis.tex": "mine"}, "www"),
    ({".hpchelp-export": "hpchelp export 1\n", "en/index.html": "mine"}, "en/index.html"),
    ({".hpchelp-export": "hpchelp export 1\n", "ja": "mine"}, "www/ja"),
    ({".hpchelp-export": "hpchelp export 2\n"}, "newer"),
    ({".hpchelp-export": "hpchelp export 1\nen/../../precious\n"}, "outside")])
def test_a_folder_that_is_not_its_own_is_left_alone(tmp_path, files, culprit):
    write_files(tmp_path, {"precious": "mine"})
    write_files(tmp_path / "www", files)
    before = contents(tmp_path)
    done = admin("export", "-o", tmp_path / "www")
    assert done.returncode == 2 and culprit in done.stderr
    assert contents(tmp_path) == before


def test_nothing_is_written_through_a_symbolic_link(tmp_path):
    write_files(tmp_path, {"www/.hpchelp-export": "hpchelp export 1\nen/index.html\n",
                           "other/index.html": "mine"})
    (tmp_path / "www/en").symlink_to(tmp_path / "other")
    assert admin("export", "-o", tmp_path / "www").returncode == 2
    assert [path.read_text() for path in (tmp_path / "other").iterdir()] == ["mine"]


def test_bad_input_is_named_and_makes_no_folder(tmp_path):
    write_files(tmp_path, {"file": "text"})
    assert admin("export").returncode == 2
    done = admin("export", "-o", tmp_path / "file")
    assert done.returncode == 2 and str(tmp_path / "file") in done.stderr
    for index in ("file", "absent"):
        done = admin("export", "--db", tmp_path / index, "-o", tmp_path / "www")
        assert done.returncode == 3 and index in done.stderr
    assert not (tmp_path / "www").exists()
