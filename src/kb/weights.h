/* How much each term says for each answer, as the index stores it. */
#ifndef HPCHELP_KB_WEIGHTS_H
#define HPCHELP_KB_WEIGHTS_H

#include "kb/corpus.h"
#include "kb/db.h"

struct term_use {
    size_t answers;  /* in how many the term occurs; 0 if no text holds it */
    double greatest; /* the most that it added to any score */
};

/* Creates and fills search_term in `schema`. */
void weights_build(struct db *db, const char *schema, const struct corpus *corpus);
/* Adds `share` of the term's weight for each answer to `scores`, which has `count` elements.
 * The off-topic texts count as one more answer, after the last. */
struct term_use weights_add(struct db *db, const char *term, double share, double *scores,
                            size_t count);

#endif
