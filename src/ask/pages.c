#include "ask/pages.h"

#include "kb/page_search.h"
#include "kb/page_store.h"

enum { EXCERPT_BYTES = 4096 };

void pages_add(struct session *session, const char *question, const struct matches *answers,
               size_t limit)
{
    struct report *report = &session->report;
    struct db *db = &session->kb.db;
    const struct page_matches matches =
        page_search(db, question, report->catalog.lang, answers, limit);
    if (report->status == REPORT_NONE && matches.fit == PAGE_FIT_NONE)
        return;
    VEC_EACH (section, &matches.sections) {
        struct excerpt excerpt;
        if (page_store_excerpt(db, *section, EXCERPT_BYTES, &excerpt))
            *VEC_ADD(session->arena, &report->pages) = excerpt;
    }
    if (!report->pages.count)
        return;
    if (report->layout == LAYOUT_LIST) {
        report->status = REPORT_ANSWERED;
    } else if (matches.fit == PAGE_FIT_LOCAL) {
        report->status = REPORT_ANSWERED;
        report->pages.role = EXCERPT_INSTEAD;
    } else {
        report->status = report->status == REPORT_NONE ? REPORT_UNSURE : report->status;
        report->pages.role = matches.fit == PAGE_FIT_GOOD ? EXCERPT_BESIDE : EXCERPT_LISTED;
    }
}

bool pages_show(struct session *session, const char *name)
{
    struct report *report = &session->report;
    struct excerpt excerpt;
    if (!page_store_open(&session->kb.db, name, report->catalog.lang, &excerpt))
        return false;
    *VEC_ADD(session->arena, &report->pages) = excerpt;
    report->pages.role = EXCERPT_WHOLE;
    return true;
}
