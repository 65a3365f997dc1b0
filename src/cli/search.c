#include "cli/cli.h"

#include "ask/ask.h"

enum { MAX_RESULTS = 10 };

int cli_search(struct session *session, const struct strings *operands)
{
    if (!operands->count)
        return error_set(&session->report.error, ERROR_USAGE, "hpchelp search WORDS...");
    if (ask_search(session, strings_join(session->arena, operands, " "), MAX_RESULTS) < 0)
        return -1;
    return session->report.status == REPORT_ANSWERED ? EXIT_FINE : EXIT_FOUND;
}
