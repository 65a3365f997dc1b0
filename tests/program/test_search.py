"""Which answer a question finds, how surely, and in which language."""

import pytest

from product import BUILD, LANGUAGES, ROOT, admin, ask, build_pack
from scoring import figures_of, outcomes_of

FLOORS = {
    "blind.held": {"first": 96, "top3": 99, "sure": 88, "right_when_sure": 98, "declined": 95,
                   "language": 95},
    "everyday.held": {"first": 92, "top3": 97, "sure": 84, "right_when_sure": 97, "declined": 90,
                      "language": 95},
    "reported.held": {"first": 79, "top3": 92, "sure": 62, "right_when_sure": 92, "declined": 75,
                      "language": 95},
}
LOCALE_WARNING = "perl: warning: Setting locale failed."


def answered(question, *options):
    reply = ask("--no-probe", *options, "--", question)
    return reply["ids"][0] if reply["status"] == "answered" else None


@pytest.mark.content
@pytest.mark.parametrize("table", FLOORS)
def test_the_figures_do_not_drop(table):
    outcomes = outcomes_of(table)
    figures = figures_of(outcomes)
    assert {name: figures[name] for name, floor in FLOORS[table].items()
            if figures[name] < floor} == {}
    for lang in LANGUAGES:
        own = figures_of([outcome for outcome in outcomes if outcome.lang == lang])
        assert own["first"] >= FLOORS[table]["first"] - 5, lang


@pytest.mark.content
def test_plain_questions_are_answered():
    assert [outcome.question for outcome in outcomes_of("plain")
            if not (outcome.is_sure() and outcome.is_right())] == []


@pytest.mark.content
def test_each_id_and_title_finds_its_answer():
    for number, keys in enumerate(sorted(ROOT.glob("kb/core/*/answer.yaml"))):
        name = keys.parent.name
        shown = ask("--no-probe", "--lang", LANGUAGES[number % len(LANGUAGES)], "show", name)
        assert (answered(name), answered(shown["answers"][0]["title"])) == (name, name)


@pytest.mark.parametrize("job", ["7", "1001", "48213377_12", "zorblat", "fit_v2.sh", '"qux zog"'])
def test_a_jobs_id_or_name_costs_no_confidence(job):
    assert answered(f"why is my job {job} not starting") == "job-pending"
    assert answered(f"por qué falló mi trabajo {job}") == "job-failed"


@pytest.mark.parametrize("paste, answer", [
    (LOCALE_WARNING, "harmless-warnings"),
    (f"{LOCALE_WARNING}\nbash: cannot change locale\nSegmentation fault", "segfault"),
    ("RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB", "gpu-out-of-memory"),
    ("Host key verification failed.", "ssh-host-key-changed"),
    ("Host key verification failed.\nJob files not copied", "pbs-post-job-error"),
    ("Unable to copy file /var/spool/pbs/spool/7.OU\nPermission denied (publickey,password).",
     "pbs-post-job-error"),
])
def test_the_most_telling_error_wins(paste, answer):
    assert answered(paste) == answer


def test_a_warning_does_not_vouch_for_an_unknown_error():
    paste = (f"{LOCALE_WARNING}\nTraceback (most recent call last):\n"
             "ValueError: operands could not be broadcast together with shapes (3,) (4,)")
    assert answered(paste) != "harmless-warnings"


@pytest.mark.parametrize("question", ["asdfgh qwerty", "a recipe for chicken soup", "?!", "12345"])
def test_other_subjects_are_not_answered(question):
    assert answered(question) is None


@pytest.mark.parametrize("usual", ["en", "sk", "ja"])
@pytest.mark.parametrize("question, lang", [
    ("Kraken", None),
    ("squeue", None),
    ("sbatch job.sh", None),
    ("module load python", None),
    ("PENDING", None),
    ("time-limit", None),
    ("No space left on device", "en"),
    ("how do I cancel my trabajo", "en"),
    ("how do I copy 実験データ.csv to the cluster", "en"),
    ("how do I delete the folder 新しいフォルダ", "en"),
    ("me sale Disk quota exceeded", "es"),
    ("qué significa sbatch: error: Batch job submission failed: Invalid account", "es"),
    ("no puedo abrir el archivo 結果.csv", "es"),
    ("Disk quota exceeded と出ます", "ja"),
    ("No space left on device 対処法", "ja"),
    ("CUDA_VISIBLE_DEVICESの意味", "ja"),
])
def test_the_language_is_the_questions_own_or_the_usual_one(question, lang, usual):
    reply = ask("--no-probe", "--", question, env={"LC_ALL": None, "LANG": usual})
    assert reply["lang"] == (lang or usual)


@pytest.mark.content
@pytest.mark.parametrize("site, names", [
    ("ialab", {"Kraken": "ialab-kraken", "Antuco": "ialab-antuco"}),
    ("nscc", {"sprojects": "nscc-sprojects"}),
    ("marbec", {"Marbec-DATA": "marbec-data"}),
    ("labic", {}),
    ("pbs", {}),
])
def test_a_pack_adds_its_names_and_keeps_the_plain_questions(tmp_path, site, names):
    index = tmp_path / "site.db"
    assert admin("build", ROOT / "kb/sites" / site, "-o", index).returncode == 0
    wanted = {**names, "¿cuánto tiempo puede durar un trabajo?": "time-limit"}
    assert {question: answered(question, "--db", index) for question in wanted} == wanted


@pytest.mark.content
def test_a_sites_answer_needs_few_phrasings(tmp_path):
    index = build_pack(tmp_path, {
        "site.yaml": "name: Example\n",
        "visitor-badges/en.md": "---\ntitle: Visiting the machine room\nphrasings: |\n"
                                "  book a guided tour\n---\nAsk at reception for a badge.\n"})
    assert answered("can I get a tour of the machine room", "--db", index) == "visitor-badges"


@pytest.mark.content
def test_the_same_pack_gives_the_same_index(tmp_path):
    assert admin("build", ROOT / "kb/core", "-o", tmp_path / "again.db").returncode == 0
    assert (tmp_path / "again.db").read_bytes() == (BUILD / "share/hpchelp/core.db").read_bytes()


@pytest.mark.parametrize("word", ["hello", "start", "open", "old", "today", "hola", "なぜ"])
def test_one_vague_word_is_not_answered(word):
    assert answered(word) is None


@pytest.mark.parametrize("word, answer", [("module", "modules"), ("cuota", "disk-quota")])
def test_one_telling_keyword_is_answered(word, answer):
    assert answered(word) == answer
