#include "cli/cli.h"

#include "ask/ask.h"

int cli_show(struct session *session, const struct strings *operands)
{
    if (!operands->count)
        return error_set(&session->report.error, ERROR_USAGE, "hpchelp show ID");
    return ask_show(session, operands->items[0]);
}
