/* How the limits of accounts and QOS bear on a job. */
#ifndef HPCHELP_DIAGNOSE_LIMITS_H
#define HPCHELP_DIAGNOSE_LIMITS_H

#include "model/snapshot.h"

enum obstacle_kind {
    OBSTACLE_NONE,
    OBSTACLE_FOR_NOW, /* until other jobs end */
    OBSTACLE_BUDGET,  /* too little is left, and only staff or a new period adds more */
    OBSTACLE_FOR_EVER,
};

struct obstacle {
    enum obstacle_kind kind;
    const struct limit *limit; /* NULL if none was found */
    int64_t asked;             /* in the limit's unit */
};

/* The limit that the job's reason names, and how it stands in the way. Where that limit was not
 * found, the kind is what its name implies. */
struct obstacle limits_obstacle(struct arena *arena, const struct snapshot *snapshot,
                                const struct job *job);
/* Whether some limit would keep the job from ever starting in that partition. */
bool limits_forbid(struct arena *arena, const struct snapshot *snapshot, const struct job *job,
                   const struct partition *partition);
/* The first such limit; its `limit` is NULL if there is none. */
struct obstacle limits_first_forbidding(struct arena *arena, const struct snapshot *snapshot,
                                        const struct job *job, const struct partition *partition);

#endif
