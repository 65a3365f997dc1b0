/* What each partition offers to the user, summed up from live facts, else from the site pack. */
#ifndef HPCHELP_MODEL_OFFER_H
#define HPCHELP_MODEL_OFFER_H

#include "model/snapshot.h"

/* Amounts may be UNKNOWN. CPUs, memory and GPUs are the most that a job gets of one node. */
struct offer {
    const struct partition *partition;
    int64_t max_time; /* the partition's or its QOS's, whichever is less */
    int64_t default_time;
    int64_t nodes;
    int64_t cpus;
    int64_t memory;
    struct gpu_sets gpus;
    int64_t free_cpus;
    int64_t free_gpus;
};

struct offers {
    struct offer *items;
    size_t count;
};

/* Whether the user may use the partition, with that account and QOS; NULL means with any of
 * theirs. A restriction that could not be checked counts as a refusal. */
bool offer_is_open(const struct snapshot *snapshot, const struct partition *partition,
                   const char *account, const char *qos);
bool offer_admits_groups(const struct snapshot *snapshot, const struct partition *partition);
struct offer offer_of(struct arena *arena, const struct snapshot *snapshot,
                      const struct partition *partition);
/* The partitions that the user may use, without hidden ones. */
struct offers offer_list(struct arena *arena, const struct snapshot *snapshot);
/* The default partition's, or NULL. */
const struct offer *offer_default(const struct offers *offers);
/* The one to name in an example with a GPU, or NULL. */
const struct offer *offer_with_gpus(const struct offers *offers);

#endif
