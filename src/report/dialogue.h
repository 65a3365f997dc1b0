/* What the chat adds to a report on a page. */
#ifndef HPCHELP_REPORT_DIALOGUE_H
#define HPCHELP_REPORT_DIALOGUE_H

#include "report/facts.h"
#include "report/page.h"
#include "report/report.h"

/* Before the body: narrows `facts` to the job and partition in question, and shows the latter. */
void dialogue_print_focus(struct page *page, const struct report *report, struct facts *facts);
/* After the body: advice, numbered choices and the chat's own question. */
void dialogue_print(struct page *page, const struct report *report, const struct facts *facts);

#endif
