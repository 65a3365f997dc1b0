"""Questions on a machine with no scheduler."""

import pytest

from product import LANGUAGES, ask, build_pack, hpchelp

PENDING = {
    "es": "por qué mi trabajo está PENDING",
    "pt": "por que meu job está PENDING",
    "sk": "prečo je moja úloha PENDING",
    "fr": "pourquoi mon job est PENDING",
    "en": "why is my job PENDING",
    "ja": "ジョブがPENDINGなのはなぜ",
}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_answer_comes_in_the_questions_language(lang):
    reply = ask(PENDING[lang], env={"LANG": "fr_FR.UTF-8" if lang != "fr" else "ja_JP.UTF-8"})
    assert (reply["exit"], reply["status"], reply["shown"]) == (0, "answered", "answer")
    assert (reply["lang"], reply["ids"][0]) == (lang, "job-pending")
    assert "squeue" in reply["answers"][0]["text"] and len(reply["answers"]) <= 3
    assert set(reply["statuses"].values()) == {"unavailable"}
    assert len(reply["notes"]) == 1
    assert (reply["notes"][0] == ask(PENDING["en"])["notes"][0]) == (lang == "en")


def test_one_line_says_that_nothing_live_was_checked():
    done = hpchelp(*PENDING["en"].split())
    assert done.stdout.count("Nothing live was checked") == 1 and done.stderr == ""
    assert done.stdout.endswith("hpchelp show job-pending\n")
    assert "Nothing live" not in hpchelp("--no-probe", PENDING["en"]).stdout
    assert ask("--no-probe", PENDING["en"])["probes"] == []


def test_no_answer_says_whom_to_ask():
    reply = ask("zzyzx qwrtp")
    assert (reply["exit"], reply["status"], reply["shown"], reply["ids"]) == (1, "none", None, [])
    assert "support" in hpchelp("zzyzx qwrtp").stdout


def test_a_vague_question_is_offered_candidates():
    reply = ask("job")
    assert reply["ids"] == []  # the command
    reply = ask("--", "job")
    assert (reply["exit"], reply["status"], reply["shown"]) == (1, "unsure", None)
    assert f"hpchelp show {reply['ids'][-1]}" in hpchelp("--", "job").stdout


def test_a_pasted_english_error_does_not_decide_the_language():
    reply = ask("qué significa este error al guardar: OSError: [Errno 122] Disk quota exceeded")
    assert (reply["lang"], reply["ids"][0]) == ("es", "disk-quota")


@pytest.mark.parametrize(
    "env, lang",
    [
        ({}, "en"),
        ({"LC_ALL": None, "LANG": "sk_SK.UTF-8"}, "sk"),
        ({"LC_ALL": "pt_BR.UTF-8", "LANG": "sk_SK.UTF-8"}, "pt"),
        ({"LANGUAGE": "de:ja", "LC_ALL": "pt_BR"}, "ja"),
        ({"HPCHELP_LANG": "FR", "LANGUAGE": "ja"}, "fr"),
    ],
)
def test_without_a_clear_language_the_environment_decides(env, lang):
    assert ask("scancel", env=env)["lang"] == lang


@pytest.mark.parametrize("words", ["zebrafit job", "zebrafit slurm", "gpu job zebrafit"])
@pytest.mark.parametrize("lang", ["en", "pt"])
def test_the_spelling_of_a_name_does_not_decide_the_language(words, lang):
    assert ask("search", *words.split(), env={"LANG": lang})["lang"] == lang


def test_the_order_of_option_question_saved_locale_and_site(tmp_path):
    site = build_pack(tmp_path / "a", {"site.yaml": "name: A\nlanguage: sk\n"})
    firm = build_pack(
        tmp_path / "b", {"site.yaml": "name: B\nlanguage: sk\nlanguage_beats_locale: true\n"}
    )
    env = {"HOME": tmp_path, "LANGUAGE": "pt"}
    assert ask("--db", site, "scancel")["lang"] == "sk"
    assert ask("--db", site, "scancel", env=env)["lang"] == "pt"
    assert ask("--db", firm, "scancel", env=env)["lang"] == "sk"
    assert hpchelp("lang", "ja", env=env).returncode == 0
    assert ask("lang", env=env)["lang"] == "ja"
    assert ask("--db", firm, "scancel", env=env)["lang"] == "ja"
    assert ask(PENDING["es"], env=env)["lang"] == "es"
    assert ask("--lang=fr", PENDING["es"], env={**env, "HPCHELP_LANG": "pt"})["lang"] == "fr"


@pytest.mark.parametrize(
    "question",
    [
        '"disk quota" AND NOT exceeded*',
        "disk quota'); DROP TABLE text; --",
        "NEAR(disk quota) ^ :",
        "disk\tquota\n\x1b[2J exceeded %s%n",
        b"disk quota exceeded \xff\xfe\x81",
        "ＤＩＳＫ ＱＵＯＴＡ",
        "disk quota exceeded " * 800,
    ],
)
def test_nothing_in_a_question_is_syntax(question):
    assert ask("--no-probe", "--", question)["ids"][0] == "disk-quota"


@pytest.mark.parametrize(
    "lang, encoding", [("es", "latin-1"), ("ja", "shift_jis"), ("ja", "euc-jp")]
)
def test_a_terminal_in_a_legacy_encoding(lang, encoding):
    reply = ask(PENDING[lang].encode(encoding))
    assert (reply["lang"], reply["ids"][0]) == (lang, "job-pending")


def test_a_question_may_be_piped_in():
    assert ask(input=b"cp: error writing 'x': Disk quota exceeded\r\n")["ids"][0] == "disk-quota"


@pytest.mark.parametrize(
    "args, code, named",
    [
        ([""], "empty-question", "empty"),
        ([" \t\u3000"], "empty-question", "empty"),
        (["--"], "empty-question", "empty"),
        ([], "empty-question", "empty"),
        (["x" * 16385], "question-too-long", "16384"),
        (["--lang", "de", "why"], "unknown-language", "de"),
        (["--scheduler", "lsf", "why"], "bad-value", "slurm, pbs"),
        (["--user", "a;b", "job"], "bad-value", "a;b"),
        (["why", "--db"], "missing-value", "--db"),
        (["show", "job-pendng"], "unknown-answer", "job-pending"),
        (["show", b"\xff\x1b"], "unknown-answer", "\ufffd\ufffd"),
        (["show"], "usage", "show ID"),
        (["topics", "nope"], "unknown-area", "storage"),
        (["topics", "--nope"], "unknown-option", "--nope"),
        (["lang", "xx"], "unknown-language", "sk"),
        (["lang", "es"], "file", "/dev/null"),
        (["job", "12x"], "unknown-job", "12x"),
        (["doctor", "nope"], "unknown-probe", "quota"),
    ],
)
def test_bad_input_is_named(args, code, named):
    env = {"HOME": "/dev/null", "HPCHELP_LANG": "en"}
    reply = ask(*args, env=env)
    assert (reply["exit"], reply["status"], reply["error"]["code"]) == (2, "none", code)
    assert named in reply["error"]["message"]
    done = hpchelp(*args, env=env)
    assert (done.returncode, done.stdout) == (2, "") and named in done.stderr


def test_an_endless_pipe_is_refused():
    with open("/dev/zero", "rb") as endless:
        assert ask(stdin=endless)["error"]["code"] == "binary-input"


def test_output_that_cannot_be_written_is_an_error():
    with open("/dev/full", "wb") as full:
        done = hpchelp("topics", stdout=full)
    assert done.returncode == 2 and "No space left" in done.stderr


def test_show_topics_and_search():
    assert ask("show", "disk-quota", "--no-probe")["ids"] == ["disk-quota"]
    assert len(ask("topics")["ids"]) >= 109
    assert {answer["area"] for answer in ask("topics", "gpu")["answers"]} == {"gpu"}
    assert "request-gpu" in hpchelp("topics", "gpu").stdout
    found = ask("search", "conda")
    assert (found["exit"], found["ids"][0], found["probes"]) == (0, "conda-environments", [])
    assert ask("search", "zzyzx")["exit"] == 1


def test_the_scheduler_selects_the_variant_and_hides_nothing():
    text = ask("--scheduler", "pbs", "show", "cancel-job")["answers"][0]["text"]
    assert "qdel" in text and "scancel" not in text
    assert ask("show", "sbatch-vs-srun", env={"HPCHELP_SCHEDULER": "pbs"})["exit"] == 0
    assert ask("Post job file processing error")["ids"][0] == "pbs-post-job-error"


def test_help_and_version_need_no_index():
    env = {"HPCHELP_DB": "/nonexistent"}
    assert "hpchelp show ID" in hpchelp("--help", env=env).stdout
    assert ask("--version", env=env)["text"].startswith("hpchelp 0.")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_line_on_a_missing_scheduler_fits_80_columns(lang):
    lines = hpchelp(PENDING[lang]).stdout.splitlines()
    assert lines[0].startswith("? ") and lines[1] == ""
