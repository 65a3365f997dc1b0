#include "cli/cli.h"

#include "ask/reply.h"
#include "probe/log_input.h"
#include "text/message.h"

#include <stdio.h>
#include <unistd.h>

enum { PASTE_PATIENCE_MS = 15 * 60 * 1000, PIPE_PATIENCE_MS = 30 * 1000 };

static struct mail *read_ticket(struct session *session, const char *path)
{
    struct error *error = &session->report.error;
    const bool is_input = str_eq(path, "-");
    const bool is_pasted = is_input && isatty(STDIN_FILENO);
    if (is_pasted)
        fprintf(
            stderr, "hpchelp: %s\n",
            message_text(&session->report.catalog, SAY("Paste the ticket, then press Ctrl-D.")));
    const struct log_input input = {.path = is_input ? NULL : path,
                                    .patience_ms =
                                        is_pasted ? PASTE_PATIENCE_MS : PIPE_PATIENCE_MS};
    struct log_bytes bytes;
    const int status = log_input_read(session->arena, &input, &bytes, error);
    if (status < 0 && error->kind != ERROR_NOT_A_LOG)
        return NULL;
    struct mail *mail =
        status < 0 ? NULL : mail_read(session->arena, bytes.head, bytes.head_length);
    if (!mail || (!*str_trim(session->arena, mail->body) && !*mail->subject && !mail->forwarded &&
                  !mail->attachments.count && !mail->unread.count)) {
        error_set(error, mail ? ERROR_EMPTY_TICKET : ERROR_NOT_A_TICKET, "%s", path);
        return NULL;
    }
    mail->is_cut |= bytes.tail_length > 0;
    return mail;
}

int cli_reply(struct session *session, const struct strings *operands)
{
    struct report *report = &session->report;
    const char *to = session->options.to;
    if (operands->count > 1 || (!operands->count && isatty(STDIN_FILENO)))
        return error_set(&report->error, ERROR_USAGE, "hpchelp reply [--to LANG] FILE|-");
    if (to && !session_language(session, to)) {
        report->error.hint = strings_join(session->arena, &session->languages, ", ");
        return error_set(&report->error, ERROR_UNKNOWN_LANGUAGE, "%s", to);
    }
    const struct mail *mail = read_ticket(session, operands->count ? operands->items[0] : "-");
    if (!mail || reply_draft(session, mail) < 0)
        return -1;
    return report->status == REPORT_ANSWERED ? EXIT_FINE : EXIT_FOUND;
}
