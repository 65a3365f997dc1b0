#include "cli/cli.h"

#include "ask/address.h"
#include "ask/ask.h"
#include "ask/pages.h"
#include "report/link.h"

#include <string.h>

static int read_format(struct session *session, enum link_format *format)
{
    const char *name = session->options.format;
    for (*format = LINK_TEXT; link_format_names[*format]; ++*format)
        if (!name || str_eq(name, link_format_names[*format]))
            return 0;
    const struct strings names = strings_of(session->arena, link_format_names);
    session->report.error.hint = strings_join(session->arena, &names, ", ");
    return error_set(&session->report.error, ERROR_BAD_VALUE, "--format %s", name);
}

static int find(struct session *session, const char *words)
{
    if (address_is_name(session, words))
        return ask_show(session, words);
    if (strpbrk(words, "/.") && pages_show(session, words))
        return 0;
    return ask_question(session, words, strlen(words));
}

int cli_link(struct session *session, const struct strings *operands)
{
    struct report *report = &session->report;
    enum link_format format;
    if (!operands->count)
        return error_set(&report->error, ERROR_USAGE,
                         "hpchelp link [--full] [--format text|markdown|html] ID|QUESTION");
    if (read_format(session, &format) < 0)
        return -1;
    /* It is read later and by somebody else, so nothing live belongs in it. */
    session_write_for_other(session);
    session->options.no_probe = true;
    if (find(session, strings_join(session->arena, operands, " ")) < 0)
        return -1;
    if (report->status != REPORT_ANSWERED)
        return EXIT_FOUND;
    report->notes.count = 0; /* all that is printed gets pasted */
    const struct facts facts = facts_of(&report->catalog, &session->snapshot);
    report->layout = LAYOUT_TEXT;
    const bool is_full = session->options.is_full;
    report->text = report_shows_page(report)
                       ? link_page(&facts, report->pages.items, format, is_full)
                       : link_answer(&facts, report->answers.items, format, is_full);
    return EXIT_FINE;
}
