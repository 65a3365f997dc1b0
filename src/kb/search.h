/* From a question to the answers that fit it, and how sure that is. */
#ifndef HPCHELP_KB_SEARCH_H
#define HPCHELP_KB_SEARCH_H

#include "kb/confidence.h"
#include "kb/db.h"

struct matches {
    enum confidence confidence;
    struct evidence evidence;
    struct strings ids; /* best first; weak ones too, whatever the confidence */
    double *odds;       /* of each, beside the first */
    bool is_literal;    /* a listed text decided, not the scores */
};

/* Nothing in `question` is query syntax. */
struct matches search_question(struct db *db, const char *question, size_t limit);

#endif
