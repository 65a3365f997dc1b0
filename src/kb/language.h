/* The language of a question, told from the index's own texts. */
#ifndef HPCHELP_KB_LANGUAGE_H
#define HPCHELP_KB_LANGUAGE_H

#include "kb/corpus.h"
#include "kb/db.h"

/* Creates search_language and search_word in `schema`, and fills them from the core texts. */
void language_build(struct db *db, const char *schema, const struct corpus *corpus);
/* Adds the site's names, as words of no language. */
void language_add_site(struct db *db, const struct corpus *corpus);
/* The question's language where it is clear, else `otherwise`. English that is quoted in another
 * language's sentence does not count. */
const char *language_of(struct db *db, const char *question, const char *otherwise);

#endif
