/* Words that mean the same, in any language, as kb/core/concepts.txt lists them. */
#ifndef HPCHELP_KB_CONCEPTS_H
#define HPCHELP_KB_CONCEPTS_H

#include "base/map.h"
#include "kb/db.h"
#include "text/terms.h"

/* Initialise with concepts_open. It keeps what it has read, in the database's arena. */
struct concepts {
    struct db *db;
    struct map heads;
};

/* Creates and fills search_concept in `schema`, from lines of "name: word stem* ...". */
void concepts_build(struct db *db, const char *schema, const struct strings *lines);
struct concepts concepts_open(struct db *db);
/* What answers are ranked by: terms_distinct, the concepts, and pairs of concepts that stand near
 * each other, in either order. */
struct terms concepts_terms(struct concepts *concepts, struct arena *arena,
                            const struct words *words);

#endif
