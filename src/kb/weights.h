/* How much each term says for each answer, worked out when the index is built. */
#ifndef HPCHELP_KB_WEIGHTS_H
#define HPCHELP_KB_WEIGHTS_H

#include "kb/corpus.h"
#include "kb/db.h"

/* Creates and fills search_term in `schema`. */
void weights_build(struct db *db, const char *schema, const struct corpus *corpus);
/* Adds `share` of the term's weight for each answer to `scores`, which has `count` elements.
 * The off-topic texts count as one more answer, after the last.
 * Returns in how many answers the term occurs. */
size_t weights_add(struct db *db, const char *term, double share, double *scores, size_t count);

#endif
