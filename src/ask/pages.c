#include "ask/pages.h"

#include "kb/page_fit.h"
#include "kb/page_start.h"
#include "kb/page_store.h"

enum { EXCERPT_BYTES = 4096 };

/* What the centre wrote for this very answer, and what live checks find, beat any page. */
static bool may_be_replaced(struct session *session)
{
    const struct report *report = &session->report;
    if (report->status != REPORT_ANSWERED)
        return true;
    const struct answer *answer = report->answers.items;
    return !answer->probes.count &&
           !db_value(&session->kb.db,
                     "SELECT 1 FROM text WHERE id = ? AND layer > 0 AND body NOT NULL", answer->id);
}

void pages_add(struct session *session, const char *question, const struct matches *answers,
               size_t limit)
{
    struct report *report = &session->report;
    struct db *db = &session->kb.db;
    const struct page_matches matches =
        page_search(db, question, report->catalog.lang, answers, limit);
    struct excerpts pages = {0};
    VEC_EACH (section, &matches.sections) {
        struct excerpt excerpt;
        if (page_store_excerpt(db, *section, EXCERPT_BYTES, &excerpt))
            *VEC_ADD(session->arena, &pages) = excerpt;
    }
    const enum page_fit fit =
        pages.count ? page_fit_of(db, question, answers, &matches, pages.items) : PAGE_FIT_NONE;
    if (fit == PAGE_FIT_NONE)
        return;
    if (fit >= PAGE_FIT_GOOD)
        pages.items->start = page_start_of(db, question, pages.items);
    report->pages = pages;
    if (report->layout == LAYOUT_LIST) {
        report->status = REPORT_ANSWERED;
        report->pages.come_first = fit == PAGE_FIT_LOCAL ||
                                   (fit == PAGE_FIT_GOOD && answers->confidence != CONFIDENCE_SURE);
    } else if (fit == PAGE_FIT_LOCAL && may_be_replaced(session)) {
        if (report->status == REPORT_ANSWERED)
            strings_add(session->arena, &report->related, report->answers.items[0].id);
        report->status = REPORT_ANSWERED;
        report->pages.role = EXCERPT_INSTEAD;
    } else {
        report->status = report->status == REPORT_NONE ? REPORT_UNSURE : report->status;
        report->pages.role = fit >= PAGE_FIT_GOOD ? EXCERPT_BESIDE : EXCERPT_LISTED;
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
