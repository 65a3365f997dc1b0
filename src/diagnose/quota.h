/* Shared by the files that judge quotas and free space. */
#ifndef HPCHELP_DIAGNOSE_QUOTA_H
#define HPCHELP_DIAGNOSE_QUOTA_H

#include "diagnose/checks.h"

/* From this share of a limit on, it is nearly full. */
enum { NEARLY_FULL_PERCENT = 90 };

/* A finding about a volume, and what runs short there. */
struct shortage {
    struct finding *finding; /* NULL if there is nothing to say */
    enum metric metric;
};

/* The finding for one quota that has a limit. `where` is what to call its place. */
struct shortage quota_judge(struct diagnosis *d, const struct quota *quota, const char *where);
/* The finding for a file system that is full or nearly so. */
struct shortage quota_judge_capacity(struct diagnosis *d, const struct volume *volume);
/* Says how much of the file system is free, and that this is no quota. */
void quota_say_free(struct diagnosis *d, struct finding *finding, const struct volume *volume);
/* Adds the volume's largest caches and how to clear them. Asks for their sizes. */
void quota_advise(struct diagnosis *d, struct shortage shortage, const struct volume *volume,
                  bool is_home);
/* A size or a count. */
struct value quota_amount(const char *name, enum metric metric, int64_t amount);

#endif
