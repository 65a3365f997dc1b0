/* The centre's own pages in the session's report. */
#ifndef HPCHELP_ASK_PAGES_H
#define HPCHELP_ASK_PAGES_H

#include "ask/session.h"
#include "kb/search.h"

/* Adds up to `limit` pages that fit, once the report has its answers, layout and status. A good
 * page raises the status; the answers stay as they are. */
void pages_add(struct session *session, const char *question, const struct matches *answers,
               size_t limit);
/* Puts the page or section of that name in the report, whole. False if there is none. */
bool pages_show(struct session *session, const char *name);

#endif
