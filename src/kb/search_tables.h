/* The tables that are derived from the documents. Any release may change them. */
#ifndef HPCHELP_KB_SEARCH_TABLES_H
#define HPCHELP_KB_SEARCH_TABLES_H

#include "kb/db.h"
#include "model/library.h"

/* Raise this with any change to the tables, the terms or the weights. */
enum { SEARCH_TABLES_VERSION = 1 };
/* The rowid in search_text is this times the answer's number, plus the layer. */
enum { SEARCH_ROWS_PER_ANSWER = 2 };

bool search_tables_are_current(struct db *db);
/* Whether they are current, and no site has added to them. */
bool search_tables_are_core(struct db *db);
/* The answers by number. */
struct strings search_tables_ids(struct db *db);
/* Creates them in `schema`, "main" or "temp", and fills them from the core answers, unless that is
 * done already. Then it adds the site's answers and pages. */
void search_tables_build(struct db *db, const char *schema, const struct library *library,
                         bool has_core);

#endif
