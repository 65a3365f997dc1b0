/* From the scheduler's reason to the true cause. */
#include "diagnose/fit.h"
#include "diagnose/limits.h"
#include "diagnose/waiting.h"

static const enum finding_kind at_face_value[] = {
    [WAIT_UNKNOWN] = FINDING_WAITING_UNKNOWN,
    [WAIT_NOT_EXAMINED] = FINDING_WAITING_BRIEFLY,
    [WAIT_RESOURCES] = FINDING_WAITING_RESOURCES,
    [WAIT_PRIORITY] = FINDING_WAITING_PRIORITY,
    [WAIT_LICENSES] = FINDING_WAITING_LICENSES,
    [WAIT_PREPARING] = FINDING_WAITING_BRIEFLY,
    [WAIT_BEGIN_TIME] = FINDING_BEGIN_TIME,
    [WAIT_ARRAY_THROTTLE] = FINDING_ARRAY_TASK_LIMIT,
    [WAIT_DEPENDENCY] = FINDING_DEPENDENCY,
    [WAIT_DEPENDENCY_NEVER] = FINDING_DEPENDENCY_NEVER,
    [WAIT_HELD_USER] = FINDING_HELD_USER,
    [WAIT_HELD_ADMIN] = FINDING_HELD_ADMIN,
    [WAIT_HELD_REQUEUED] = FINDING_REQUEUED_HELD,
    [WAIT_HELD_FAILURE] = FINDING_LAUNCH_FAILED_HELD,
    [WAIT_PARTITION_TIME] = FINDING_PARTITION_TIME_LIMIT,
    [WAIT_PARTITION_NODES] = FINDING_PARTITION_NODE_LIMIT,
    [WAIT_PARTITION_MEMORY] = FINDING_PARTITION_MEMORY_LIMIT,
    [WAIT_PARTITION_CONFIG] = FINDING_PARTITION_CONFIG,
    [WAIT_PARTITION_DOWN] = FINDING_PARTITION_DOWN,
    [WAIT_BAD_CONSTRAINTS] = FINDING_BAD_CONSTRAINTS,
    [WAIT_NODES_UNAVAILABLE] = FINDING_NODES_DOWN,
    [WAIT_MAINTENANCE] = FINDING_MAINTENANCE,
    [WAIT_RESERVATION] = FINDING_RESERVATION,
    [WAIT_RESERVATION_GONE] = FINDING_RESERVATION_GONE,
    [WAIT_LIMIT] = FINDING_LIMIT_REACHED,
    [WAIT_POLICY] = FINDING_LIMIT_REACHED,
    [WAIT_ACCOUNT_REFUSED] = FINDING_ACCOUNT_REFUSED,
    [WAIT_QOS_REFUSED] = FINDING_QOS_REFUSED,
    [WAIT_DEADLINE] = FINDING_DEADLINE,
    [WAIT_SYSTEM_FAILURE] = FINDING_SYSTEM_FAILURE,
};

/* The best that any of the job's partitions can do for it. */
static enum misfit_kind best_fit(struct diagnosis *d, const struct job *job, size_t *partitions)
{
    const struct strings names = str_split(d->arena, job->partition, ",");
    enum misfit_kind best = MISFIT_UNCERTAIN;
    *partitions = names.count;
    VEC_EACH (name, &names) {
        const struct partition *partition = snapshot_partition(d->snapshot, *name);
        if (!partition || !partition->is_up)
            continue;
        const enum misfit_kind kind = fit_check(d->arena, d->snapshot, job, partition).kind;
        if (kind == MISFIT_NONE)
            return kind;
        best = best == MISFIT_OUT_OF_SERVICE ? best : kind;
    }
    return best;
}

static enum finding_kind weigh_placement(struct diagnosis *d, const struct job *job)
{
    const enum finding_kind stated = at_face_value[job->cause];
    size_t partitions = 0;
    if (!partitions_need(d, job->user))
        return stated;
    const enum misfit_kind fit = best_fit(d, job, &partitions);
    if (fit == MISFIT_OUT_OF_SERVICE && job->cause != WAIT_PARTITION_TIME)
        return FINDING_NODES_DOWN;
    /* Slurm also calls busy nodes unavailable, and of several partitions reports the last tried. */
    const bool is_turn = job->cause == WAIT_RESOURCES || job->cause == WAIT_PRIORITY;
    if (fit == MISFIT_NONE && !is_turn && (job->cause == WAIT_NODES_UNAVAILABLE || partitions > 1))
        return FINDING_WAITING_RESOURCES;
    return stated;
}

static enum finding_kind weigh_limit(struct diagnosis *d, const struct job *job)
{
    partitions_need(d, job->user);
    const enum obstacle_kind kind = limits_obstacle(d->arena, d->snapshot, job).kind;
    if (kind == OBSTACLE_FOR_NOW)
        return FINDING_LIMIT_REACHED;
    return kind == OBSTACLE_BUDGET ? FINDING_BUDGET_EXHAUSTED : FINDING_LIMIT_EXCEEDED;
}

enum finding_kind waiting_verdict(struct diagnosis *d, const struct job *job)
{
    switch (job->cause) {
    case WAIT_RESOURCES:
    case WAIT_PRIORITY:
    case WAIT_PARTITION_TIME:
    case WAIT_PARTITION_NODES:
    case WAIT_PARTITION_MEMORY:
    case WAIT_PARTITION_CONFIG:
    case WAIT_PARTITION_DOWN:
    case WAIT_NODES_UNAVAILABLE:
        return weigh_placement(d, job);
    case WAIT_LIMIT:
        return weigh_limit(d, job);
    default:
        return at_face_value[job->cause];
    }
}
