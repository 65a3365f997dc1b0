/* The search tables that are derived from the centre's pages. Any release may change them. */
#ifndef HPCHELP_KB_PAGE_TABLES_H
#define HPCHELP_KB_PAGE_TABLES_H

#include "kb/corpus.h"
#include "kb/db.h"

/* Creates and fills them in `schema`, unless there are no pages. */
void page_tables_build(struct db *db, const char *schema, const struct site_pages *pages,
                       const struct corpus *answers);
/* Adds `share` of a term's weight for each unit (see kb/page_terms.h) to `scores`, which has
 * `count` elements. Gives the number of units that hold the term. */
size_t page_tables_add(struct db *db, const char *term, double share, float *scores, size_t count);
bool page_tables_holds(struct db *db, const char *term, size_t unit);

#endif
