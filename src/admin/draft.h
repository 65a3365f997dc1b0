/* A commented site.yaml, from what is known of this machine. */
#ifndef HPCHELP_ADMIN_DRAFT_H
#define HPCHELP_ADMIN_DRAFT_H

#include "admin/docs.h"
#include "model/snapshot.h"

struct draft {
    const struct snapshot *snapshot;
    const char *name;
    const char *language;
    const char *unasked; /* why the scheduler's facts are missing; NULL if they are there */
    struct docs_sources docs;
    VEC(struct site_filesystem) filesystems; /* one without a role is left as a comment */
};

/* What is not known stays a comment, so the text builds as it is and claims nothing untrue. */
const char *draft_site_file(const struct draft *draft);

#endif
