"""The conversation, through a pseudo-terminal."""

import pytest

from chatting import Chat, menu, shown
from conversations import score
from product import ROOT, admin, ask, build_pack, write_files

SITE = """format: 1
name: Test Centre
support: {email: help@example.org}
partitions:
  - {name: cpu, default: true, max_time: 24 h}
  - {name: gpu, max_time: 6 h}
"""
WALK = """symptoms: {en: jam*}
steps:
  - ask: {en: Is the tray full?}
    cause_if: no
    say: {en: "Fill it, {{user}}."}
  - ask: {en: Is the light red?}
    command: lpq
    say: {en: Call us.}
    answer: contact-support
"""
PRINTER = "---\ntitle: The printer\nphrasings: the printer is jammed\n---\nIt is in room 4.\n"


@pytest.fixture
def chat():
    with Chat("--no-probe") as running:
        yield running


@pytest.mark.parametrize("lang", ["es", "pt", "sk", "fr", "en", "ja"])
def test_each_example_of_the_opening_has_a_sure_answer(lang):
    for number, answer in (("1", "job-pending"), ("2", "request-gpu"), ("3", "disk-quota")):
        with Chat("--no-probe", env={"LANG": lang}) as chat:
            reply = chat.say(number)
        assert shown(reply) == answer
        assert ask("--no-probe", "--lang", lang, "show", answer)["answers"][0]["title"] in reply


@pytest.mark.parametrize("question, follow_up, lang", [
    ("why is job 4242 pending", "ok, and how do I kill it?", "en"),
    ("por qué mi trabajo 4242 está pendiente", "¿y cómo lo cancelo?", "es"),
    ("por que o job 4242 está pendente", "e como eu cancelo ele?", "pt"),
    ("prečo úloha 4242 čaká", "a ako ju zruším?", "sk"),
    ("pourquoi le job 4242 est en attente", "comment je le supprime ?", "fr"),
    ("ジョブ4242が待機中なのはなぜですか", "それを取り消したい", "ja"),
])
def test_a_follow_up_keeps_the_job_and_the_language(chat, question, follow_up, lang):
    chat.say(question)
    reply = chat.say(follow_up)
    assert "scancel 4242" in reply
    assert ask("--no-probe", "--lang", lang, "show", "cancel-job")["answers"][0]["title"] in reply


@pytest.mark.parametrize("words", ["cancel my job", "cancela mi trabajo", "ジョブをキャンセルしたい"])
def test_my_job_is_the_one_in_question(chat, words):
    chat.say("why is job 4242 pending")
    assert "scancel 4242" in chat.say(words)
    chat.say("show scratch")
    assert "4242" not in chat.say(words)


@pytest.mark.parametrize("question, words, answer", [
    ("how do I copy files to the cluster", "and from windows?", "transfer-files"),
    ("how do I install python packages", "no, I meant in R", "r-packages"),
    ("how do I request memory", "and how do I change my password?", "password-change"),
    ("bash: gmx: command not found", "how do I fix it?", "command-not-found"),
    ("show scratch", "why?", "scratch"),
])
def test_a_few_words_are_read_beside_the_subject(chat, question, words, answer):
    chat.say(question)
    assert shown(chat.say(words)) == answer


def test_words_that_settle_nothing_offer_the_subject_first(chat):
    chat.say("how do I copy files to the cluster")
    reply = chat.say("and with zqxv?")
    assert not shown(reply) and menu(reply)[0] == "transfer-files"
    assert shown(chat.say("and from windows?")) == "transfer-files"


@pytest.mark.content
@pytest.mark.parametrize("name", ["everyday", "second", "third"])
def test_conversations_go_well(name):
    """The bounds leave room for a change of ranking, which moves borderline turns."""
    turns, missed, missed_firmly = score(ROOT / f"tests/conversations/{name}.txt")
    assert missed <= 0.25 * turns and missed_firmly <= 0.15 * turns


@pytest.mark.parametrize("question", [
    "how do I cancel a job", "how do I use conda", "and how do I create a conda environment?",
    "no space left on device", "how do I run R", "how do I cancel job 7777",
    "how do I delete old files",
    "why does it say command not found when I run module", "is it going to rain in Paris?",
])
def test_a_new_question_is_not_dragged_to_the_old_subject(chat, question):
    chat.say("why is job 4242 pending")
    reply = chat.say(question)
    alone = ask("--no-probe", question)
    assert "4242" not in reply
    assert shown(reply) == (alone["ids"][0] if alone["status"] == "answered" else None)


def test_a_keyword_of_another_answer_does_not_change_the_subject(chat):
    chat.say("how do I copy files to the cluster")
    assert shown(chat.say("and windows?")) == "transfer-files"
    assert "Glad to help" in chat.say("thanks for the support")
    assert shown(chat.say("thanks, and quota?")) == "disk-quota"


def test_a_partition_narrows_the_subject(tmp_path):
    with Chat("--no-probe", "--db", build_pack(tmp_path, {"site.yaml": SITE})) as chat:
        assert "24 h" in chat.say("what is the time limit")
        for follow_up in ("and on the gpu partition?", "a čo na gpu?", "GPUパーティションでは？"):
            reply = chat.say(follow_up)
            assert shown(reply) == "time-limit" and "\ngpu " in reply and "cpu*" not in reply
        assert "no partition huge" in chat.say("--lang en and on the huge partition?")


def test_numbers_pick_candidates_and_related_answers(chat):
    vague = ("memory", "error", "ssh problem", "gpu python", "files", "my job")
    question = next(words for words in vague if ask("--no-probe", words)["status"] == "unsure")
    candidates = menu(chat.say(question))
    assert candidates == ask("--no-probe", question)["ids"]
    reply = chat.say("２")
    assert shown(reply) == candidates[1]
    assert shown(chat.say("the first one")) == menu(reply)[0]
    assert "The list goes from 1" in chat.say("9")


def test_more_gives_what_was_not_shown_yet(chat):
    related = menu(chat.say("制限時間はどれくらいですか"))
    assert [shown(chat.say("もっと詳しく")) for _ in range(2)] == related[:2]


@pytest.mark.parametrize("first, second", [
    ("no, that's not it", "none of these"), ("non, ce n'est pas ça", "aucun"),
    ("no, no es eso lo que quería", "ninguna"), ("nope, not that", "that's not it either"),
    ("não é isso", "não"), ("to nie je ono", "nie"), ("違います", "どれも違う"),
])
def test_a_rejection_offers_the_next_candidates_and_then_a_ticket(chat, first, second):
    chat.say("how do I request a GPU")
    candidates = menu(chat.say(first))
    assert 1 <= len(candidates) <= 3 and "request-gpu" not in candidates
    assert menu(chat.say(second)) == ["ticket"]
    ticket = chat.say("1")
    assert "how do I request a GPU" in ticket and "request-gpu" in ticket


def test_small_talk_is_no_search_and_keeps_the_context(chat):
    chat.say("why is job 4242 pending")
    for words in ("hello", "obrigado!", "Dobrý deň", "merci beaucoup", "こんにちは", "¡muchas gracias!",
                  "ok", "thanks for everything"):
        assert len(chat.say(words).strip().splitlines()) == 1, words
    assert "scancel 4242" in chat.say("cancel it")


def test_a_pasted_error_does_not_change_the_language(chat):
    chat.say("¿cómo pido una GPU?")
    title = ask("--no-probe", "--lang", "es", "show", "disk-quota")["answers"][0]["title"]
    assert title in chat.say("OSError: [Errno 122] Disk quota exceeded")


@pytest.mark.parametrize("symptom, answer", [
    ("I cannot log in", "login-refused"), ("mi trabajo falló", "job-failed"),
    ("GPUが認識されません", "gpu-not-visible"), ("my output file is missing", "job-output"),
])
def test_a_walk_ends_in_a_ticket_and_can_be_left(chat, symptom, answer):
    reply = chat.say(symptom)
    assert shown(reply) == answer and not menu(reply)
    replies = []
    while menu(reply) != ["ticket"]:
        reply = chat.say("skip")
        assert reply not in replies
        replies.append(reply)
    assert len(replies) >= 4
    chat.say(symptom)
    assert shown(chat.say("how do I use conda")) == "conda-environments"
    assert "ticket" in chat.say("no")  # a rejection again, and no reply to a check


def test_a_site_adds_a_walk_and_words_of_its_own(tmp_path):
    index = build_pack(tmp_path, {
        "site.yaml": SITE, "printer/en.md": PRINTER, "printer/walk.yaml": WALK,
        "chat.yaml": "thanks: {en: ta}\nexamples: {en: the printer is jammed}\n"})
    assert admin("build", "--from", index, "-o", tmp_path / "renewed.db").returncode == 0
    with Chat("--no-probe", "--db", tmp_path / "renewed.db") as chat:
        assert "Is the tray full?" in chat.say("1")
        assert "Fill it, " in chat.say("no")
        assert "lpq" in chat.say("that didn't help")
        assert menu(chat.say("yes, it is red")) == ["contact-support"]
        assert "Glad" in chat.say("ta")


@pytest.mark.parametrize("before, after, complaint", [
    ("contact-support", "contact-suport", "walk.yaml:9"),
    ("{{user}}", "{{usr}}", "walk.yaml:5"),
    ("    say: {en: Call us.}\n", "", "'say' is missing"),
    ("{en: Call us.}", "Call us.", "each language's code"),
    ("    command: lpq", "    confirmed_by: quota-full", "needs 'probes'"),
])
def test_lint_names_the_mistakes_of_a_walk(tmp_path, before, after, complaint):
    done = admin("lint", write_files(tmp_path, {
        "site.yaml": SITE, "printer/en.md": PRINTER,
        "printer/walk.yaml": WALK.replace(before, after)}))
    assert done.returncode != 0 and complaint in done.stderr, done.stderr


def test_lint_wants_the_core_in_every_language(tmp_path):
    words = (ROOT / "kb/core/chat.yaml").read_text("utf-8").split("on_job:")[0]
    core = write_files(tmp_path / "core", {"chat.yaml": words.replace("  fr: premier,", "#")})
    assert "chat.yaml: a text lacks 'fr'" in admin("lint", core).stderr


def test_a_reply_to_someone_else_leaves_the_chat_as_it_was(tmp_path):
    write_files(tmp_path, {"mail.txt": "Hola, ¿cómo puedo pedir una GPU para mi trabajo?\n"})
    with Chat("--no-probe", cwd=tmp_path) as chat:
        chat.say("why is job 4242 pending")
        assert "--gres" in chat.say("reply mail.txt")
        reply = chat.say("show cancel-job") + chat.say("cancel that job")
        assert reply.count("Cancel a job\n") == 2 and "scancel 4242" in reply


def test_a_centres_page_can_be_picked_and_rejected(tmp_path):
    write_files(tmp_path, {"docs/frob.md": "# Frobnicator licence\n\nIts server is lic01.\n"})
    index = tmp_path / "site.db"
    admin("build", "--docs", tmp_path / "docs", "--docs-lang", "en", "-o", index)
    with Chat("--no-probe", "--db", index) as chat:
        number = menu(chat.say("frobnicator licence server")).index("show frob.md") + 1
        assert "lic01" in chat.say(str(number))
        assert "ticket" in chat.say("not that")


def test_the_opening_shows_the_notices(tmp_path):
    write_files(tmp_path, {"notices": "[notice]\nen = Scratch is down.\n",
                           "conf": f"notices = {tmp_path}/notices\n"})
    with Chat("--no-probe", env={"HPCHELP_CONF": tmp_path / "conf", "TMPDIR": tmp_path}) as chat:
        assert "Scratch is down." in chat.opening
        assert "Scratch is down." not in chat.say("how do I cancel a job")


def test_commands_work_inside(tmp_path):
    write_files(tmp_path, {"my job.sh": "#!/bin/bash\n#SBATCH --tme=5\ntrue\n",
                           "a.log": "slurmstepd: error: Detected 1 oom-kill event(s)\n"})
    with Chat("--no-probe", cwd=tmp_path, env={"HOME": tmp_path}) as chat:
        assert "--tme" in chat.say('check "my job.sh"') and "--tme" in chat.say("check *.sh")
        assert shown(chat.say("hpchelp explain ~/a.log")) == "out-of-memory"
        assert '"schema": 1' in chat.say("show scratch --json").replace('":1', '": 1')
        assert shown(chat.say("search quota") and chat.say("1")) == "disk-quota"
        assert "scratch" in chat.say("topics storage")
        assert "scancel" in chat.say("link --full cancel-job")
        assert "hpchelp: " in chat.say("show no-such-id") and "hpchelp job" in chat.say("help")
        chat.say("lang fr")
        assert "Annuler" in chat.say("show cancel-job")
