/* A reply to a ticket, and what the member of staff is told about it. The report has a briefing. */
#ifndef HPCHELP_REPORT_DRAFT_H
#define HPCHELP_REPORT_DRAFT_H

#include "report/page.h"
#include "report/report.h"

/* The letter to send, unwrapped, since mail programs and ticket systems wrap by themselves. */
const char *draft_text(const struct report *report);
/* For staff: warnings, and what the draft says or why there is none. */
void draft_print_briefing(struct page *page, const struct report *report);
/* That, then the draft between two rules. */
void draft_print(struct page *page, const struct report *report);

#endif
