/* What users write and paste. */
#include "fuzz/fuzz.h"

#include "ask/ask.h"
#include "ask/explain.h"
#include "ask/reply.h"
#include "chat/conversation.h"
#include "cli/cli.h"
#include "read/personal.h"
#include "read/r_workers.h"
#include "read/secrets.h"
#include "read/startup.h"
#include "read/submission.h"

#include <string.h>

enum { CHAT_TURNS = 4 };

void fuzz_script(const struct input *input)
{
    struct session *session = fuzz_session(input, strstr(input->bytes, "#PBS") ? "pbs" : "slurm");
    const struct strings files = strings_of(input->arena, (const char *[]){fuzz_file(input), NULL});
    fuzz_set_replies("=== show partition\n"
                     "PartitionName=cpu Default=YES MaxTime=1-00:00:00 State=UP TotalNodes=1\n"
                     "=== sinfo\nn1^cpu^idle^0/8/0/8^16000^gpu:a100:2^gpu:0^fast^none^\n");
    session->options.wants_patch = input->length % 5 == 0;
    cli_check(session, &files);
    fuzz_report(session);
    r_workers_read(input->arena, input->text);
    submission_read(input->arena, input->bytes);
}

void fuzz_log(const struct input *input)
{
    struct session *session = fuzz_session(input, "slurm");
    const struct given_log log = {"job.out", {.head = input->bytes, .head_length = input->length}};
    explain_log(session, &log);
    fuzz_report(session);
}

void fuzz_mail(const struct input *input)
{
    const struct mail *mail = mail_read(input->arena, input->bytes, input->length);
    if (!mail)
        return;
    struct session *session = fuzz_session(input, "slurm");
    reply_draft(session, mail);
    fuzz_report(session);
}

void fuzz_question(const struct input *input)
{
    struct session *session = fuzz_session(input, "slurm");
    session->lang_is_fixed = false;
    ask_question(session, input->bytes, input->length);
    fuzz_require(session->report.error.kind != ERROR_INDEX_DAMAGED, "the query failed",
                 session->report.error.detail);
    fuzz_report(session);
}

/* A line is a turn. */
void fuzz_chat(const struct input *input)
{
    struct conversation conversation = {0};
    const struct strings lines = str_split(input->arena, input->text, "\n");
    for (size_t i = 0; i < lines.count && i < CHAT_TURNS; i++) {
        struct session *session = fuzz_session(input, "slurm");
        struct turn turn = conversation_begin(&conversation, session);
        conversation_hear(&turn, lines.items[i]);
        fuzz_report(session);
        conversation_keep(&conversation, &turn);
        session_close(session);
        session->arena = NULL;
    }
    conversation_release(&conversation);
}

static const char *startup_text;

static enum startup_entry look(const char *path)
{
    return str_ends(path, "rc") ? ENTRY_FILE : ENTRY_ABSENT;
}

static const char *read_again(struct arena *arena, const char *path)
{
    (void)arena;
    return str_ends(path, "rc") ? startup_text : NULL;
}

void fuzz_startup(const struct input *input)
{
    struct startup_reader reader = {input->arena, "/home/alice", true, look, read_again};
    startup_text = input->bytes;
    startup_read(&reader, "/home/alice/.bashrc", true);
}

void fuzz_secrets(const struct input *input)
{
    struct arena *arena = input->arena;
    const char *stripped = secrets_strip(arena, input->bytes);
    fuzz_require(str_eq(secrets_strip(arena, stripped), stripped), "a second pass changes it",
                 stripped);
    fuzz_require(secrets_found(input->bytes) == !str_eq(stripped, input->bytes),
                 "finding and stripping disagree", stripped);
    secrets_star_command(arena, str_until(arena, input->bytes, "\n"));
    const struct person person = {strings_of(arena, (const char *[]){"/home/alice", NULL}),
                                  strings_of(arena, (const char *[]){"alice", NULL})};
    personal_remove(arena, input->text, &person);
}
