/* The areas into which answers fall, as a list of topics shows them. */
#ifndef HPCHELP_REPORT_AREAS_H
#define HPCHELP_REPORT_AREAS_H

#include "model/answer.h"
#include "text/catalog.h"

/* Those that `answers` have: the core's in their order, then the site's own. */
struct strings areas_of(struct arena *arena, const struct answers *answers);
/* The heading of a core area, or NULL for one of the site's. */
const char *areas_heading(const struct catalog *catalog, const char *area);

#endif
