#include "ask/ticket.h"

#include "ask/post.h"
#include "ask/replay.h"
#include "ask/trail.h"
#include "base/file.h"
#include "cli/cli.h"
#include "cli/screen.h"
#include "read/secrets.h"
#include "report/page.h"
#include "text/message.h"
#include "text/unicode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

enum { REPLY_SIZE = 64 };

/* Two sentences as one paragraph. */
static void tell(const struct session *session, const struct phrase *first,
                 const struct phrase *second)
{
    struct page page = page_new(session->arena, screen_find(COLOUR_NEVER).width, false);
    struct line line = message_line(&session->report.catalog, STYLE_PLAIN, first);
    const struct line more = message_line(&session->report.catalog, STYLE_PLAIN, second);
    line_continue(&line, &more);
    page_paragraph(&page, &line);
    fputs(buf_text(&page.out), stderr);
}

static int save(struct session *session, const struct ticket *ticket)
{
    const char *path = session->options.save;
    struct error *error = &session->report.error;
    if (!ticket->snapshot) {
        *error = ticket->snapshot_error;
        return -1;
    }
    if (record_save(session->arena, path, ticket->snapshot, error) < 0) {
        session_note(session, SAY("The snapshot was not saved, but the text is complete. If the "
                                  "disk is full, try `--save /tmp/ticket.json`."));
        return -1;
    }
    return 0;
}

static const struct phrase *contents_of(struct session *session)
{
    return phrase_keep(
        session->arena,
        SAY("The snapshot `{path}` holds your recent jobs, parts of their logs, your "
            "quotas and settings, as text that you can read.",
            TEXT("path", session->options.save)));
}

static bool is_confirmed(struct session *session, const struct ticket *ticket,
                         const struct outgoing_mail *mail)
{
    fprintf(stderr, "%s\n", ticket->text);
    session->report.is_shown = isatty(STDOUT_FILENO) && isatty(STDERR_FILENO);
    if (mail->attachment)
        tell(session, contents_of(session), SAY("It will be attached."));
    const char *sender = mail->reply_to ? mail->reply_to : mail->from;
    tell(session,
         sender ? SAY("Support will reply to {address}.", TEXT("address", sender))
                : SAY("Support will reply to your account on this machine."),
         SAY("For another address, set `EMAIL`."));
    tcflush(STDIN_FILENO, TCIFLUSH); /* what was typed before the text was seen is no consent */
    fprintf(stderr, "%s ",
            message_text(&session->report.catalog,
                         SAY("Send this to {address}? [y/N]", TEXT("address", mail->to))));
    char reply[REPLY_SIZE] = "";
    if (!fgets(reply, sizeof reply, stdin) || !isatty(STDIN_FILENO))
        fputc('\n', stderr);
    /* TRANSLATORS: every way to say yes, in lower case. The English ones work too. */
    const char *source = N_("y yes");
    const struct strings yeses = str_split(
        session->arena,
        arena_printf(session->arena, "%s %s", source, message_of(&session->report.catalog, source)),
        " ");
    return strings_has(&yeses, str_trim(session->arena, unicode_fold(session->arena, reply)));
}

/* Not in the home directory, which may be what is full. NULL if there is no room anywhere. */
static const char *keep_draft(struct arena *arena, const char *text)
{
    const char *const folders[] = {getenv("TMPDIR"), "/tmp"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        if (str_empty(folders[i]))
            continue;
        char *path = arena_printf(arena, "%s/hpchelp-ticket-XXXXXX.txt", folders[i]);
        const int fd = mkstemps(path, (int)strlen(".txt"));
        if (fd < 0)
            continue;
        const bool is_written = file_write_all(fd, text, strlen(text)) == 0;
        if (close(fd) == 0 && is_written)
            return path;
        unlink(path);
    }
    return NULL;
}

static int send_ticket(struct session *session, const struct ticket *ticket)
{
    struct error *error = &session->report.error;
    struct post post;
    const char *failure = post_prepare(session, &post);
    if (failure)
        return error_set(error, ERROR_NO_MAIL, "%s", failure);
    post.mail.subject = ticket->subject;
    post.mail.body = ticket->body;
    /* Only as a file that the user can read first. */
    post.mail.attachment = session->options.save ? ticket->snapshot : NULL;
    if (!is_confirmed(session, ticket, &post.mail)) {
        session_note(session, SAY("Nothing was sent."));
        return EXIT_FOUND;
    }
    failure = post_send(session, &post);
    if (failure) {
        error->hint = keep_draft(session->arena, ticket->text);
        return error_set(error, ERROR_NOT_SENT, "%s", failure);
    }
    session_note(session, SAY("The mail system has taken your ticket for {address}.",
                              TEXT("address", post.mail.to)));
    return EXIT_FINE;
}

static void advise(struct session *session, const struct ticket *ticket)
{
    const struct answers *fitting = &session->report.answers;
    const char *address = site_support(&session->snapshot.site);
    if (strstr(ticket->text, SECRET_MASK))
        session_note(session, SAY("What looked like a password or a key was replaced by stars."));
    if (!ticket->occasion.message)
        session_note(
            session,
            SAY("Add what you were doing and what you expected, or give it with `--message`."));
    session_note(session, address ? SAY("Nothing was sent. Read the text, remove anything private, "
                                        "and send it to {address}.",
                                        TEXT("address", address))
                                  : SAY("Nothing was sent. Read the text, remove anything private, "
                                        "and send it to your centre's support."));
    if (session->options.save) {
        session_note(session, contents_of(session));
        session_note(session, SAY("Attach it, so that support can see what you see."));
    }
    if (fitting->count && !strings_has(&ticket->occasion.attempts.answers, fitting->items[0].id))
        session_note(session, SAY("Meanwhile, this may help: `hpchelp show {id}`",
                                  TEXT("id", fitting->items[0].id)));
}

int cli_ticket_after(struct session *session, const char *job, const struct attempts *attempts)
{
    const struct options *options = &session->options;
    if (options->replay && (options->save || options->wants_sending))
        return error_set(&session->report.error, ERROR_USAGE,
                         "hpchelp --replay FILE ticket [JOBID]");
    if (options->save && !*options->save)
        return error_set(&session->report.error, ERROR_MISSING_VALUE, "--save");
    struct ticket ticket;
    const struct occasion occasion = {
        .job = job, .message = options->message, .attempts = *attempts};
    if (ticket_make(session, &occasion, &ticket) < 0 ||
        (options->save && save(session, &ticket) < 0))
        return -1;
    if (options->wants_sending)
        return send_ticket(session, &ticket);
    if (!options->replay)
        advise(session, &ticket);
    return EXIT_FINE;
}

int cli_ticket(struct session *session, const struct strings *operands)
{
    const char *job = operands->count ? cli_job_id(session, operands->items[0]) : NULL;
    if (operands->count && !job)
        return error_set(&session->report.error, ERROR_UNKNOWN_JOB, "%s", operands->items[0]);
    return cli_ticket_after(session, job, &(struct attempts){.answers = trail_read(session)});
}

int cli_replay(struct session *session, const struct strings *operands)
{
    (void)operands;
    const struct occasion occasion = session->replay->occasion;
    if (!str_eq(occasion.command, "ticket"))
        return error_set(&session->report.error, ERROR_USAGE,
                         "hpchelp --replay FILE job|doctor|QUESTION");
    if (occasion.job && !cli_job_id(session, occasion.job))
        return error_set(&session->report.error, ERROR_UNKNOWN_JOB, "%s", occasion.job);
    session->lang_is_fixed = true; /* the reader is not the one who wrote the description */
    struct ticket ticket;
    return ticket_make(session, &occasion, &ticket);
}
