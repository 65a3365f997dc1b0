/* How many answers use each word. Their situations do not count: those name any program or place in
 * passing, and it is by such names that a question is known to be local. */
#ifndef HPCHELP_KB_PAGE_USES_H
#define HPCHELP_KB_PAGE_USES_H

#include "kb/corpus.h"
#include "kb/db.h"
#include "text/terms.h"

/* A word that so few answers use may name something local. */
enum { PAGE_RARE_USES = 3 };

void page_uses_build(struct db *db, const char *schema, const struct corpus *answers);
/* For word `index`. */
size_t page_uses_of(struct db *db, const struct words *words, size_t index);

#endif
