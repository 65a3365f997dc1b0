"""Live facts decide between the answers that a vague question may mean."""

ENDED = [
    "it just stopped, no idea why", "my program gets cut off", "it was going and then it was not",
    "se cortó a medias", "parou do nada", "zrazu to skončilo", "ça s'est arrêté tout seul",
    "急に止まりました", "nothing works anymore", "something ended my run",
]
UNWRITABLE = [
    "I can't save anything", "cannot write my results", "no me deja guardar", "não consigo salvar",
    "nejde mi zapisovať", "impossible d'écrire", "保存できません", "my files come out empty",
]


def vague(lab, questions):
    """Those that words alone do not settle."""
    found = [text for text in questions if lab.ask("--no-probe", text)["status"] == "unsure"]
    assert len(found) >= 3
    return found


def test_with_nothing_wrong_a_vague_question_stays_unsure(lab):
    for question in vague(lab, ENDED + UNWRITABLE):
        reply = lab.ask(question)
        assert (reply["status"], reply["findings"]) == ("unsure", []), question


def test_a_full_home_decides(lab):
    questions = vague(lab, UNWRITABLE)
    lab.sh("mount -t tmpfs -o size=1m,mode=777 tmpfs /run/lab/home/bob", user="root")
    lab.sh("cat /dev/zero >~/big || true", user="bob")
    replies = [lab.ask(question, user="bob") for question in questions]
    led = [reply for reply in replies if reply["ids"][0] in ("disk-quota", "free-disk-space")]
    assert len(led) >= 0.75 * len(replies)
    assert {reply["findings"][0]["code"] for reply in led} == {"filesystem-full"}
    assert any(reply["status"] == "answered" for reply in led)


def test_a_job_that_just_ran_out_of_memory_decides(lab):
    job = lab.scenario("out-of-memory")
    replies = [lab.ask(question) for question in vague(lab, ENDED)]
    led = [reply for reply in replies if reply["ids"][0] in ("out-of-memory", "job-failed")]
    assert len(led) >= 0.75 * len(replies)
    assert {(reply["findings"][0]["code"], reply["findings"][0]["job"]) for reply in led} == {
        ("job-out-of-memory", job)}
    assert any(reply["status"] == "answered" for reply in led)


def test_a_clear_question_is_not_drawn_to_the_failed_job(lab):
    lab.scenario("out-of-memory")
    assert lab.ask("how do I copy files to the cluster")["ids"][0] == "transfer-files"
    reply = lab.ask("a recipe for chicken soup")
    assert reply["status"] != "answered" and not reply["probes"]
