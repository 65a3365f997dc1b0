/* A finding's use against limits: drawn for a person, exact for a program. */
#ifndef HPCHELP_REPORT_BAR_H
#define HPCHELP_REPORT_BAR_H

#include "model/finding.h"
#include "report/page.h"
#include "text/catalog.h"

#include <jansson.h>

void bar_print(struct page *page, const struct catalog *catalog, const struct bar *bar);
/* An array with an object for each bar, which the caller releases. */
json_t *bar_json(const struct finding *finding);

#endif
