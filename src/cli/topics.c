#include "cli/cli.h"

#include "kb/documents.h"
#include "text/unicode.h"

int cli_topics(struct session *session, const struct strings *operands)
{
    struct report *report = &session->report;
    const char *wanted = operands->count ? unicode_fold(session->arena, operands->items[0]) : NULL;
    const struct strings ids = documents_ids(&session->kb.db);
    struct strings areas = {0};
    report->layout = LAYOUT_TOPICS;
    VEC_EACH (id, &ids) {
        if (!session_add_answer(session, *id))
            continue;
        const char *area = report->answers.items[report->answers.count - 1].area;
        strings_add_new(session->arena, &areas, area ? area : "");
        if (wanted && !str_eq(area, wanted))
            report->answers.count--;
    }
    if (kb_check(&session->kb, &report->error) < 0)
        return -1;
    if (report->answers.count || !wanted)
        return EXIT_FINE;
    strings_sort(&areas);
    report->error.hint = strings_join(session->arena, &areas, ", ");
    return error_set(&report->error, ERROR_UNKNOWN_AREA, "%s", operands->items[0]);
}
