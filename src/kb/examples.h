/* The short texts that weights are learnt from, and what the two ways of learning share. */
#ifndef HPCHELP_KB_EXAMPLES_H
#define HPCHELP_KB_EXAMPLES_H

#include "kb/learn.h"

struct feature {
    struct postings *postings;
    float share;
    uint32_t own; /* where the example's answer stands among the postings */
};

struct example {
    uint16_t answer;
    double frequency;         /* what it added to each of its terms */
    struct feature *features; /* in the order of the words */
    size_t count;
    /* The state of its own random numbers, first a hash of its text. With one series for all, an
     * edit to one answer would change how every other is learnt. */
    uint64_t luck;
};

struct examples {
    struct example *items;
    size_t count;
};

void examples_shuffle(struct examples *examples);
/* Softmax, in place. */
void examples_chances(float *scores, size_t count);

/* For the core: adds to the counted weights those of a regression that knows nothing of them.
 * A term may so gain a weight for an answer that never uses it. */
void examples_regress(struct arena *arena, struct examples *examples, size_t answers);

#endif
