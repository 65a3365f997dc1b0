#include "cli/cli.h"

#include "ask/ask.h"
#include "base/file.h"

#include <unistd.h>

int cli_question(struct session *session, const struct strings *operands)
{
    struct buf question = {.arena = session->arena, .limit = QUESTION_LIMIT + 1};
    if (operands->count)
        buf_puts(&question, strings_join(session->arena, operands, " "));
    else if (isatty(STDIN_FILENO))
        return cli_help(session, operands);
    else
        file_drain(STDIN_FILENO, &question);
    if (ask_question(session, buf_text(&question), question.length) < 0)
        return -1;
    return session->report.status == REPORT_ANSWERED ? EXIT_FINE : EXIT_FOUND;
}
