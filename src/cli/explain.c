#include "cli/cli.h"

#include "ask/explain.h"
#include "probe/log_input.h"
#include "text/message.h"

#include <stdio.h>
#include <unistd.h>

/* Someone at a terminal can stop the wait, and may be running a slow command. A script cannot. */
enum { WATCHED_PATIENCE_MS = 15 * 60 * 1000, UNWATCHED_PATIENCE_MS = 10 * 1000 };

static void tell_of_wait(void *context)
{
    const struct session *session = context;
    fprintf(stderr, "hpchelp: %s\n",
            message_text(&session->report.catalog,
                         isatty(STDIN_FILENO)
                             ? SAY("Paste the log, then press Ctrl-D.")
                             : SAY("Waiting for the command to end. Ctrl-C stops it.")));
}

int cli_read_log(struct session *session, const char *path, struct given_log *log)
{
    const bool is_watched = isatty(STDERR_FILENO);
    const struct log_input input = {path, is_watched ? WATCHED_PATIENCE_MS : UNWATCHED_PATIENCE_MS,
                                    is_watched ? tell_of_wait : NULL, session};
    log->name = path ? path : "-";
    return log_input_read(session->arena, &input, &log->bytes, &session->report.error);
}

int cli_log_status(const struct session *session)
{
    const struct findings *findings = &session->report.diagnosis.findings;
    return findings->count && findings->items[0]->severity == SEVERITY_ERROR ? EXIT_FOUND
                                                                             : EXIT_FINE;
}

int cli_explain(struct session *session, const struct strings *operands)
{
    if (operands->count > 1 || (!operands->count && isatty(STDIN_FILENO)))
        return error_set(&session->report.error, ERROR_USAGE, "hpchelp explain FILE|-");
    const char *path = operands->count ? operands->items[0] : "-";
    struct given_log *log = arena_alloc(session->arena, sizeof *log);
    if (cli_read_log(session, str_eq(path, "-") ? NULL : path, log) < 0 ||
        explain_log(session, log) < 0)
        return -1;
    return cli_log_status(session);
}
