/* A site's robots.txt (RFC 9309). */
#ifndef HPCHELP_WEB_ROBOTS_H
#define HPCHELP_WEB_ROBOTS_H

#include "base/str.h"

struct robots_rule {
    const char *pattern;
    bool allows;
};

struct robots {
    VEC(struct robots_rule) rules;
    struct strings sitemaps;
};

/* The rules for the agent `hpchelp` if any group names it, else those for `*`. `text` may be NULL.
 */
struct robots robots_read(struct arena *arena, const char *text);
/* `path` is escaped, and includes the query. */
bool robots_allow(const struct robots *robots, const char *path);

#endif
