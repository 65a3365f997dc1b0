/* The FTS5 tokenizer "hpchelp", which gives the terms of text/terms.h. */
#ifndef HPCHELP_KB_TOKENIZER_H
#define HPCHELP_KB_TOKENIZER_H

#include <sqlite3.h>

/* In a query each quoted string is one term already, and is taken as it is.
 * Returns an SQLite result code. */
int tokenizer_register(sqlite3 *handle);

#endif
