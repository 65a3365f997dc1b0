/* Findings and checks on a page. */
#ifndef HPCHELP_REPORT_FINDINGS_H
#define HPCHELP_REPORT_FINDINGS_H

#include "report/facts.h"
#include "report/page.h"
#include "report/report.h"

struct mark {
    const char *sign;
    enum style style;
};

struct mark findings_mark(enum severity severity);
/* What is known about this user, above an answer: at most a few findings. */
void findings_print_above_answer(struct page *page, const struct report *report);
/* The first sentence of each, with the command that tells more; and the checks that hung. */
void findings_print_headlines(struct page *page, const struct report *report);
/* The whole of `hpchelp job`. */
void findings_print_jobs(struct page *page, const struct report *report);
/* The whole of `hpchelp doctor`. */
void findings_print_doctor(struct page *page, const struct report *report,
                           const struct facts *facts);

#endif
