/* Which addresses of a site are to be fetched. Each is queued once. */
#ifndef HPCHELP_IMPORT_FRONTIER_H
#define HPCHELP_IMPORT_FRONTIER_H

#include "base/map.h"
#include "web/address.h"
#include "web/robots.h"

enum { FRONTIER_LIMIT = 5000, FRONTIER_MAX_HOPS = 200 };

struct visit {
    struct address address;
    int hops;                  /* links from the start or from a sitemap */
    const struct visit *cause; /* the one that redirected here, or NULL */
};

/* Fill the first five. */
struct frontier {
    struct arena *arena;
    struct address start;
    const char *folder; /* the path under which the pages are, ending in a slash */
    struct robots robots;
    struct map seen;

    VEC(struct visit *) queue;
    size_t forbidden; /* pages that robots.txt keeps from us */
    bool is_cut;      /* a page was past a limit */
};

/* Whether `address` is on the site's host. If so it is given the site's scheme. */
bool frontier_owns(const struct frontier *frontier, struct address *address);
/* Queues the visit if it is a new page of the site. False if it is outside the site's folder. */
bool frontier_add(struct frontier *frontier, struct visit visit);

#endif
