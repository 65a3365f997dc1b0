/* Many patterns against many lines. A pattern is compiled and run only on a line that holds its
 * longest plain text, which one pass over the line finds for all of them. */
#ifndef HPCHELP_READ_MATCHER_H
#define HPCHELP_READ_MATCHER_H

#include "model/pattern.h"

struct match {
    const struct pattern *pattern;
    size_t length;
    bool has_condition; /* it has an `after`, which is met */
};

struct matches_in_line {
    const struct match *items;
    size_t count;
};

/* All its memory is the arena's. */
struct matcher *matcher_new(struct arena *arena, const struct patterns *patterns);
/* Give the lines in order: it remembers conditions. The result lasts until the next call.
 * A pattern that does not compile, or takes too many steps, does not match. */
struct matches_in_line matcher_run(struct matcher *matcher, const char *line);
/* What is wrong with a regular expression, in English, or NULL. */
const char *matcher_problem(struct arena *arena, const char *regex);

#endif
