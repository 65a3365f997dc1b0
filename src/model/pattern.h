/* What the knowledge base says about lines of a log. */
#ifndef HPCHELP_MODEL_PATTERN_H
#define HPCHELP_MODEL_PATTERN_H

#include "model/library.h"

/* From ROLE_HINT on, weakest first. docs/writing-answers.md says what each means. */
enum role {
    ROLE_AFTER, /* a condition of the pattern before it */
    ROLE_IGNORE,
    ROLE_HARMLESS,
    ROLE_SOFTEN,
    ROLE_HINT,
    ROLE_WARNING,
    ROLE_CLOSING,
    ROLE_OPENING,
    ROLE_FAILURE,
    ROLE_CANCELLED,
    ROLE_EFFECT,
    ROLE_ERROR,
    ROLE_CAUSE,
    ROLE_NODE_FAILURE,
    ROLE_PREEMPTED,
    ROLE_TIME_LIMIT,
    ROLE_MEMORY_KILL,
};
extern const char *const pattern_role_names[]; /* by enum role; NULL-terminated */

struct pattern {
    enum role role;
    const char *text;   /* PCRE2 */
    bool is_literal;    /* made from one of the `errors` */
    const char *answer; /* NULL if the line shows a failure and not its cause */
    enum layer layer;
};

struct patterns {
    struct pattern *items;
    size_t count;
};

/* Reads "ROLE REGEX". False if the first word is no role. */
bool pattern_parse(const char *line, struct pattern *pattern);
/* The patterns and literal `errors` of every entry. A role of a later release is left out. */
struct patterns patterns_of(struct arena *arena, const struct library *library);

#endif
