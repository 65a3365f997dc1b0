"""The chat's opening, follow-ups and walks against real jobs."""

from pathlib import Path

from chatting import Chat, menu, shown


def chat_in(lab):
    return Chat(env={"PATH": "/usr/sbin:/usr/bin:/sbin:/bin"},
                program=(Path(__file__).parent / "slurm-lab", "as", lab.folder, "alice", "env",
                         "TERM=xterm", "/run/lab/opt/bin/hpchelp"))


def test_the_opening_names_a_stuck_job_and_follow_ups_keep_to_it(lab):
    job = lab.scenario("partition-time-limit")
    with chat_in(lab) as chat:
        assert "✗" in chat.opening and f"job {job}" in chat.opening
        assert f"scancel {job}\n" in chat.say("¿y cómo lo cancelo?")
        assert chat.line_after("job \t") == f"job {job}"
        assert f"JobId={job}" in chat.say("why is my job not starting?")
        lab.sh(f"scancel {job}")
        lab.wait_for(job, lambda state: "PENDING" not in state)
        assert "cancel" in chat.say("and now?").lower()


def test_the_job_of_the_opening_is_not_taken_for_my_job_and_its_fix_is_shown(lab):
    job = lab.scenario("partition-time-limit")
    with chat_in(lab) as chat:
        assert "scancel <jobid>" in chat.say("cancel my job")
    with chat_in(lab) as chat:
        assert f"JobId={job} Partition=cpu" in chat.say("what's wrong with it?")


def test_of_several_jobs_none_is_guessed(lab):
    first = lab.scenario("held-user")
    second = lab.submit("--begin=now+1hour")
    with chat_in(lab) as chat:
        chat.say("why are my jobs pending")
        reply = chat.say("how do I cancel it?")
        assert "scancel <jobid>" in reply and f"Job {first}" in reply and f"Job {second}" in reply
        assert f"scancel {second}\n" in chat.say("2")


def test_a_partition_is_shown_with_its_live_limits(lab):
    with chat_in(lab) as chat:
        assert "\n  debug" in chat.say("what is the time limit")
        reply = chat.say("and on the gpu partition?")
        assert shown(reply) == "time-limit" and "\ngpu " in reply and "debug" not in reply


def test_a_walk_leaves_out_what_the_probes_settle(lab):
    job = lab.scenario("not-found")
    with chat_in(lab) as chat:
        assert f"job {job}" in chat.opening
        reply = chat.say(f"why did job {job} fail?")
        assert "Check 1" not in reply and "command-not-found" in menu(reply)
        reply = chat.say(str(len(menu(reply)) + 1))
        assert "✗" in reply and "Load its module" in reply
        assert "TIMEOUT" not in "".join(chat.say("no") for _ in range(3))

        lab.sh("chmod go-w ~")
        assert "ruled out" in chat.say("I cannot log in")
        lab.sh("mkdir -p ~/.ssh && touch ~/.ssh/authorized_keys && chmod 777 ~/.ssh")
        reply = chat.say("I cannot log in")
        assert "Check 1" not in reply and "chmod" in reply.partition("Cannot log in")[0]
