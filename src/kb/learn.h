/* Term weights: counted from an answer's texts, then corrected on its phrasings. No I/O. */
#ifndef HPCHELP_KB_LEARN_H
#define HPCHELP_KB_LEARN_H

#include "base/map.h"
#include "kb/corpus.h"

struct posting {
    uint32_t answer; /* corpus.ids.count stands for the off-topic texts */
    float frequency;
    float weight; /* may be negative */
};

struct postings {
    struct posting *items; /* in order of answer */
    size_t count;
    double rarity;
};

/* From each term to its struct postings. The same corpus always gives the same weights. */
struct map learn_weights(struct arena *arena, const struct corpus *corpus);

#endif
