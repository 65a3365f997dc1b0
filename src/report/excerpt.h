/* The centre's own pages in a report. */
#ifndef HPCHELP_REPORT_EXCERPT_H
#define HPCHELP_REPORT_EXCERPT_H

#include "report/page.h"
#include "report/report.h"

#include <jansson.h>

/* The bodies as one text, with headings between them. */
struct doc *excerpt_joined(struct arena *arena, const struct excerpt *excerpt);
/* The command that opens the page or section of that name. */
const char *excerpt_command(struct arena *arena, const char *name);
/* The first one as its role says: what fits the screen, its address, and how to open it whole. */
void excerpt_print(struct page *page, const struct report *report);
/* The title of each, and the command that opens it. */
void excerpt_print_list(struct page *page, const struct report *report);
/* An array with an object for each, which the caller releases. */
json_t *excerpt_json(const struct report *report);

#endif
