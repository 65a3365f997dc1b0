/* What `hpchelp check` prints. */
#ifndef HPCHELP_REPORT_SCRIPT_H
#define HPCHELP_REPORT_SCRIPT_H

#include "report/page.h"
#include "report/report.h"

#include <jansson.h>

/* For each script its findings, line by line, and what it requests. */
void script_print(struct page *page, const struct report *report);
/* What each script requests. */
json_t *script_requests_json(const struct report *report);
/* The mechanical corrections as a unified diff; "" if there are none. A line with a secret or a
 * control character is never in it: `withheld` counts those that it would have changed. */
const char *script_patch(const struct report *report, int64_t *withheld);

#endif
