/* The tables that are derived from the documents. Any release may change them. */
#ifndef HPCHELP_KB_SEARCH_TABLES_H
#define HPCHELP_KB_SEARCH_TABLES_H

#include "kb/db.h"
#include "model/library.h"

/* Raise this with any change to the tables, the terms or the weights. */
enum { SEARCH_TABLES_VERSION = 1 };

bool search_tables_are_current(struct db *db);
/* Creates and fills them in `schema`, "main" or "temp". */
void search_tables_build(struct db *db, const char *schema, const struct library *library);

#endif
