/* Job ids in a question, as opposed to hours, sizes, ports and exit codes. */
#ifndef HPCHELP_ASK_MENTION_H
#define HPCHELP_ASK_MENTION_H

#include "base/str.h"

struct mention {
    const char *id;
    bool is_certain; /* a word for "job" stands beside it; else it is merely a long number */
};

struct mentions {
    struct mention *items;
    size_t count;
};

/* Certain ones first. `job_words` are folded words for "job". */
struct mentions mention_find(struct arena *arena, const char *question,
                             const struct strings *job_words);
/* The first id that only PBS writes so, 48.server or 7[3], without its server; else NULL. */
const char *mention_find_pbs(struct arena *arena, const char *question);

#endif
