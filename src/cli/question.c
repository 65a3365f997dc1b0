#include "cli/cli.h"

#include "ask/ask.h"
#include "ask/explain.h"

#include <string.h>
#include <unistd.h>

int cli_question(struct session *session, const struct strings *operands)
{
    const bool is_piped = !operands->count;
    if (is_piped && isatty(STDIN_FILENO))
        return cli_help(session, operands);
    struct given_log *text = arena_alloc(session->arena, sizeof *text);
    const char *words = strings_join(session->arena, operands, " ");
    *text = (struct given_log){"-", {.head = words, .head_length = strlen(words)}};
    if (is_piped && cli_read_log(session, NULL, text) < 0)
        return -1;
    const int explained = explain_if_log(session, text, is_piped);
    if (explained < 0 ||
        (!explained && ask_question(session, text->bytes.head, text->bytes.head_length) < 0))
        return -1;
    if (explained && is_piped)
        return cli_log_status(session);
    return session->report.status == REPORT_ANSWERED ? EXIT_FINE : EXIT_FOUND;
}
