/* Which copies the `copy-back` check tests, and how the node would make each. */
#ifndef HPCHELP_DIAGNOSE_COPY_BACK_PLAN_H
#define HPCHELP_DIAGNOSE_COPY_BACK_PLAN_H

#include "diagnose/diagnosis.h"

struct copy_plan {
    const struct job *job; /* whose copies they are; may be NULL */
    const char *node;      /* NULL if nothing tells */
    /* One or two. A path is that of a file, or ends with a slash, or is NULL. */
    VEC(struct destination) destinations;
};

/* False while the user's jobs are on their way. `here` is the view of this host. */
bool copy_plan_make(struct diagnosis *d, const struct host_view *here, struct copy_plan *plan);
/* The route of one copy: with no second host where the node uses cp. */
struct route copy_plan_route(struct diagnosis *d, const char *node, const struct host_view *view,
                             struct destination destination);

#endif
