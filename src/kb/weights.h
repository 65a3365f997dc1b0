/* How much each term says for each answer, as the index stores it. */
#ifndef HPCHELP_KB_WEIGHTS_H
#define HPCHELP_KB_WEIGHTS_H

#include "kb/corpus.h"
#include "kb/db.h"

struct term_use {
    size_t answers;  /* for how many the term speaks; CORPUS_OUTSIDE is none */
    double greatest; /* the most that it added to any score */
};

/* Learns the layer's texts into search_term, on top of what is there. */
void weights_add_layer(struct db *db, const struct corpus *corpus, enum layer layer);
/* Adds `share` of the term's weight for each answer to `scores`, which has `count` elements. */
struct term_use weights_add(struct db *db, const char *term, double share, double *scores,
                            size_t count);

#endif
