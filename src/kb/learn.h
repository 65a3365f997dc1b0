/* Term weights: counted from an answer's texts, then corrected on its short ones. No I/O. */
#ifndef HPCHELP_KB_LEARN_H
#define HPCHELP_KB_LEARN_H

#include "base/map.h"
#include "kb/corpus.h"
#include "text/terms.h"

struct posting {
    uint16_t answer;
    bool is_open; /* to correction: the layer that is being learnt uses the term for this answer */
    float frequency;
    float weight; /* may be negative */
};

struct postings {
    struct posting *items;
    size_t count;
    double rarity;
    bool is_accident; /* a pair that was seen once, and is not worth storing */
    void *row;        /* private to examples_regress */
};

/* What is learnt, and on top of what. */
struct lesson {
    const struct corpus *corpus;
    enum layer layer;
    void *context;
    struct terms (*terms_of)(void *context, struct arena *arena, const struct words *words);
    /* The answers, weights and rarity that the layers below gave the term; may be NULL. */
    struct postings (*recall)(void *context, struct arena *arena, const char *term);
};

/* From each term of the layer's passages to its struct postings. A recalled weight changes only
 * where the layer gives that answer that term. The same lesson always gives the same weights. */
struct map learn_weights(struct arena *arena, const struct lesson *lesson);

#endif
