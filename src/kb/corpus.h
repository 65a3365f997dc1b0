/* The searchable text of a library: what each answer says, in pieces. */
#ifndef HPCHELP_KB_CORPUS_H
#define HPCHELP_KB_CORPUS_H

#include "model/library.h"

/* What no answer covers is ranked like an answer, and has this number. */
enum { CORPUS_OUTSIDE = 0 };

enum part {
    PART_TITLE,
    PART_KEYWORD,
    PART_PHRASING,
    PART_SITUATION,
    PART_ERROR,
    PART_PROSE, /* from here on, nothing that a user would type */
    PART_CODE,
    PART_WORDS, /* loose words of a subject that no answer covers */
    PART_COUNT,
};

struct passage {
    size_t answer; /* an index into corpus.ids */
    enum part part;
    enum layer layer;
    enum error_priority priority;
    const char *lang; /* NULL if it is the same in all */
    const char *text;
};

struct corpus {
    /* CORPUS_OUTSIDE, the core answers, then the site's: a site changes no core answer's number. */
    struct strings ids;
    VEC(struct passage) passages; /* in order of answer */
};

/* Core answers that the site hides are there too. `numbered` are the ids that have their numbers
 * already, or none. */
struct corpus corpus_of(struct arena *arena, const struct library *library,
                        const struct strings *numbered);

#endif
