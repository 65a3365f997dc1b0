/* What an ended job used, worked out from its steps. Each amount may be UNKNOWN. */
#ifndef HPCHELP_DIAGNOSE_USAGE_H
#define HPCHELP_DIAGNOSE_USAGE_H

#include "model/job.h"

struct usage {
    int64_t memory;      /* the peak over all its nodes; steps that overlap are added up */
    int64_t node_memory; /* the most that its busiest node can have needed */
    int64_t cpu_percent; /* of the CPU time that it was given */
    int64_t elapsed;
    bool is_partial; /* it had several nodes, and Slurm saw work on the first only */
};

struct usage usage_of(struct arena *arena, const struct job *job);
/* Raises each amount in `most` to the one in `other`. */
void usage_raise(struct usage *most, const struct usage *other);

#endif
