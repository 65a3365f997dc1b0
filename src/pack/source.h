/* The files of a pack, and the mistakes found in them. */
#ifndef HPCHELP_PACK_SOURCE_H
#define HPCHELP_PACK_SOURCE_H

#include "base/str.h"

enum { SOURCE_SIZE_LIMIT = 1024 * 1024 };

struct place {
    const char *path;
    size_t line; /* from 1; 0 for the whole file */
};

/* An answer id that a file names, to be checked when all answers are known. */
struct reference {
    const char *id;
    struct place place;
};

/* Reading goes on after a mistake, so that one run reports them all. */
struct reader {
    struct arena *arena;
    struct strings problems; /* "path:line: what is wrong" */
    VEC(struct reference) references;
    struct strings documentation; /* paths of pages, which are no answers even inside the pack */
};

void reader_problem(struct reader *reader, struct place place, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* Reports that `word` is no valid `what`, naming the nearest of `valid`. */
void reader_unknown(struct reader *reader, struct place place, const char *what, const char *word,
                    const struct strings *valid);
/* The file as clean UTF-8, or NULL after reporting why not. `lang` may be NULL. */
const char *reader_text(struct reader *reader, const char *path, const char *lang);

#endif
