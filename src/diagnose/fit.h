/* Whether a job could ever run in a partition, and if not, why. */
#ifndef HPCHELP_DIAGNOSE_FIT_H
#define HPCHELP_DIAGNOSE_FIT_H

#include "model/snapshot.h"

enum misfit_kind {
    MISFIT_NONE,
    MISFIT_UNCERTAIN, /* a fact is missing, or the request is too intricate to judge */
    MISFIT_TIME,
    MISFIT_TOO_MANY_NODES,
    MISFIT_TOO_FEW_NODES,
    MISFIT_NODE_MEMORY,
    MISFIT_CPU_MEMORY,
    MISFIT_CPUS,
    MISFIT_GPUS,
    MISFIT_HARDWARE,       /* its features, its named nodes, or all its wishes at once */
    MISFIT_OUT_OF_SERVICE, /* it would fit if all nodes were working */
};

struct misfit {
    enum misfit_kind kind;
    int64_t asked;
    int64_t allowed;
};

/* Judges by the partition's limits and nodes, not by its state or by who may use it. */
struct misfit fit_check(struct arena *arena, const struct snapshot *snapshot, const struct job *job,
                        const struct partition *partition);
/* Whether the node is in the partition and of a kind that the job could use. */
bool fit_node_suits(struct arena *arena, const struct job *job, const struct partition *partition,
                    const struct node *node);
/* Whether the job would be accepted there and could run: it fits, the partition is up, the user
 * may use it, and no QOS or account limit rules it out. */
bool fit_is_certain(struct arena *arena, const struct snapshot *snapshot, const struct job *job,
                    const struct partition *partition);
/* The best other partition of which that holds, or NULL. A job without GPUs is not sent to GPU
 * nodes. */
const struct partition *fit_elsewhere(struct arena *arena, const struct snapshot *snapshot,
                                      const struct job *job);

#endif
