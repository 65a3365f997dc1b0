/* The searchable text of a library: what each visible answer says, in pieces. */
#ifndef HPCHELP_KB_CORPUS_H
#define HPCHELP_KB_CORPUS_H

#include "model/library.h"

enum part {
    PART_TITLE,
    PART_KEYWORD,
    PART_PHRASING,
    PART_ERROR,
    PART_PROSE,
    PART_CODE,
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
    struct strings ids;
    VEC(struct passage) passages; /* in order of answer */
    struct strings off_topic;
};

struct corpus corpus_of(struct arena *arena, const struct library *library);

#endif
