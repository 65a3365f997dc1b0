/* What staff tell everyone for a while: an outage, planned work. */
#ifndef HPCHELP_MODEL_NOTICE_H
#define HPCHELP_MODEL_NOTICE_H

#include "model/check.h"

struct notice_text {
    const char *lang;
    const char *text;
};

struct notice {
    size_t line;
    struct strings clusters; /* none for all */
    int64_t start;           /* 0 if it has none */
    int64_t end;             /* UNLIMITED if it has none */
    enum severity severity;
    struct strings explains;       /* checks, subjects, answer ids, finding codes, or "all" */
    const char *more;              /* an address or a command; may be NULL */
    VEC(struct notice_text) texts; /* at least one */
};

struct notices {
    struct notice *items;
    size_t count;
};

#endif
