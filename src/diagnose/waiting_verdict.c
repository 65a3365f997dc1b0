/* From the scheduler's reason to the true cause. */
#include "base/buf.h"
#include "diagnose/fit.h"
#include "diagnose/limits.h"
#include "diagnose/waiting.h"

#include <string.h>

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
    [WAIT_STAGE_IN_FAILED] = FINDING_STAGE_IN_FAILED,
};

enum finding_kind waiting_face_value(enum wait_cause cause)
{
    return at_face_value[cause];
}

/* What one of its partitions can do for a job, best first. */
enum prospect { RUNS, LACKS_NODES, IS_DOWN, IS_UNCLEAR, NEVER };

struct placement {
    enum prospect prospect;
    enum misfit_kind misfit;
    const struct partition *partition;
};

static struct placement best_placement(struct diagnosis *d, const struct job *job,
                                       const struct strings *names)
{
    struct placement best = {IS_UNCLEAR, MISFIT_UNCERTAIN, NULL};
    VEC_EACH (name, names) {
        const struct partition *partition = snapshot_partition(d->snapshot, *name);
        if (!partition)
            return (struct placement){IS_UNCLEAR, MISFIT_UNCERTAIN, NULL};
        const enum misfit_kind misfit = fit_check(d->arena, d->snapshot, job, partition).kind;
        enum prospect prospect = misfit == MISFIT_UNCERTAIN ? IS_UNCLEAR : NEVER;
        if (misfit == MISFIT_NONE || misfit == MISFIT_OUT_OF_SERVICE)
            prospect = !partition->starts_jobs ? IS_DOWN
                       : misfit == MISFIT_NONE ? RUNS
                                               : LACKS_NODES;
        if (!best.partition || prospect < best.prospect)
            best = (struct placement){prospect, misfit, partition};
    }
    return best;
}

static enum finding_kind kind_of_misfit(enum misfit_kind misfit)
{
    if (misfit == MISFIT_TIME)
        return FINDING_PARTITION_TIME_LIMIT;
    if (misfit == MISFIT_TOO_MANY_NODES || misfit == MISFIT_TOO_FEW_NODES)
        return FINDING_PARTITION_NODE_LIMIT;
    return FINDING_PARTITION_CONFIG;
}

/* Slurm names broken nodes, expects no start, and leaves nodes idle that seem to suit: the job
 * may exclude those, which squeue does not tell. */
static bool shuns_idle_nodes(struct diagnosis *d, const struct job *job,
                             const struct partition *partition)
{
    const char *named = str_after(job->reason, "ReqNodeNotAvail, UnavailableNodes:");
    if (str_empty(named) || job->start > 0 || job->required_nodes)
        return false;
    int64_t idle = 0;
    VEC_EACH (node, &d->snapshot->nodes)
        idle += node->takes_jobs && node->idle_cpus >= job->resources.cpus &&
                fit_node_suits(d->arena, job, partition, node);
    return idle > 0 && idle >= job->resources.nodes;
}

static struct verdict weigh_placement(struct diagnosis *d, const struct job *job)
{
    struct verdict verdict = {.kind = at_face_value[job->cause]};
    if (!partitions_need(d, job->user))
        return verdict;
    const struct strings names = str_split(d->arena, job->partition, ",");
    const struct placement best = best_placement(d, job, &names);
    const bool is_turn = job->cause == WAIT_RESOURCES || job->cause == WAIT_PRIORITY;
    /* Of several partitions, Slurm reports the last that it tried. */
    const bool is_partial = names.count > 1 && !is_turn;
    const bool is_vague = job->cause == WAIT_PARTITION_DOWN || job->cause == WAIT_PARTITION_CONFIG;
    verdict.partition = best.partition;
    if ((best.prospect == LACKS_NODES && (is_partial || job->cause != WAIT_PARTITION_TIME)) ||
        (best.prospect == RUNS && shuns_idle_nodes(d, job, best.partition)))
        verdict.kind = FINDING_NODES_DOWN;
    else if (best.prospect == RUNS && (is_partial || job->cause == WAIT_NODES_UNAVAILABLE))
        verdict.kind = FINDING_WAITING_RESOURCES; /* it also calls busy nodes unavailable */
    else if (best.prospect == IS_DOWN && is_partial)
        verdict.kind = FINDING_PARTITION_DOWN;
    else if (best.prospect == NEVER && (is_partial || is_vague))
        verdict.kind = kind_of_misfit(best.misfit);
    else if (best.prospect == IS_UNCLEAR && is_partial)
        verdict.kind = FINDING_WAITING_UNKNOWN;
    return verdict;
}

static enum finding_kind weigh_limit(struct diagnosis *d, const struct job *job)
{
    partitions_need(d, job->user);
    const enum obstacle_kind kind = limits_obstacle(d->arena, d->snapshot, job).kind;
    if (kind == OBSTACLE_FOR_NOW)
        return FINDING_LIMIT_REACHED;
    return kind == OBSTACLE_BUDGET ? FINDING_BUDGET_EXHAUSTED : FINDING_LIMIT_EXCEEDED;
}

static struct verdict weigh(struct diagnosis *d, const struct job *job)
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
        return (struct verdict){.kind = weigh_limit(d, job)};
    default:
        return (struct verdict){.kind = at_face_value[job->cause]};
    }
}

static const char *request_of(struct arena *arena, const struct job *job)
{
    const char *const parts[] = {job->reason,      job->partition,       job->account,
                                 job->qos,         job->features,        job->required_nodes,
                                 job->reservation, job->resources.listed};
    struct buf key = {.arena = arena};
    buf_printf(&key, "%lld %lld %lld %lld %lld %d %d", (long long)job->time_limit,
               (long long)job->max_nodes, (long long)job->min_cpus_per_node,
               (long long)job->tasks_per_node, (long long)job->resources.gpus,
               job->has_gpus_per_node, job->takes_whole_nodes);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        buf_join(&key, "\n", parts[i] ? parts[i] : "");
    return buf_text(&key);
}

static struct verdict verdict_alone(struct judge *judge, const struct job *job)
{
    struct arena *arena = judge->by_request.arena = judge->d->arena;
    struct map_entry *entry = map_put(&judge->by_request, request_of(arena, job));
    struct verdict *verdict = entry->value;
    if (!verdict) {
        verdict = entry->value = arena_alloc(arena, sizeof *verdict);
        *verdict = weigh(judge->d, job);
        verdict->request = entry->key;
    }
    return *verdict;
}

static const struct job *blocker_behind(const struct judge *judge, const struct job *job,
                                        const char *parent)
{
    if (!parent) {
        const struct job *first = job->name ? map_get(&judge->stuck_by_name, job->name) : NULL;
        const bool is_ahead = first && first < job && str_eq(first->user, job->user);
        return is_ahead ? map_get(&judge->stuck, first->id) : NULL;
    }
    const struct job *blocker = map_get(&judge->stuck, parent);
    if (blocker)
        return blocker;
    /* A task that still waits among the rest of its array has no record of its own. */
    blocker = map_get(&judge->stuck, str_until(judge->d->arena, parent, "_"));
    return blocker && job_has_id(blocker, parent) ? blocker : NULL;
}

static const struct job *blocker_of(const struct judge *judge, const struct job *job)
{
    const struct parents parents = waiting_parents(judge->d->arena, job);
    const struct job *blocker = NULL;
    VEC_EACH (parent, &parents.ids) {
        blocker = blocker_behind(judge, job, *parent);
        if (parents.any_will_do ? !blocker : blocker != NULL)
            break;
    }
    return blocker;
}

static bool is_stuck(enum finding_kind kind)
{
    return kind != FINDING_WAITING_UNKNOWN && finding_type(kind)->severity != SEVERITY_INFO;
}

/* Jobs are in order of id, so one pass meets a chain's links in order. */
static void find_stuck(struct judge *judge)
{
    judge->knows_stuck = true;
    judge->stuck.arena = judge->stuck_by_name.arena = judge->d->arena;
    VEC_EACH (job, &judge->d->snapshot->jobs) {
        if (job->state != JOB_WAITING)
            continue;
        const struct job *blocker = job;
        if (job->cause == WAIT_DEPENDENCY)
            blocker = blocker_of(judge, job);
        else if (!is_stuck(verdict_alone(judge, job).kind))
            blocker = NULL;
        if (!blocker)
            continue;
        map_put(&judge->stuck, job->family)->value = (void *)blocker;
        map_put(&judge->stuck, job->id)->value = (void *)blocker;
        if (job->name && !map_get(&judge->stuck_by_name, job->name))
            map_put(&judge->stuck_by_name, job->name)->value = (void *)job;
    }
}

struct verdict waiting_verdict(struct judge *judge, const struct job *job)
{
    struct verdict verdict = verdict_alone(judge, job);
    /* The parts of a heterogeneous job start together or not at all. */
    const bool is_part = strchr(job->id, '+') && !is_stuck(verdict.kind);
    if (job->cause != WAIT_DEPENDENCY && !is_part)
        return verdict;
    if (!judge->knows_stuck)
        find_stuck(judge);
    verdict.blocker = is_part ? map_get(&judge->stuck, job->family) : blocker_of(judge, job);
    verdict.kind = verdict.blocker ? FINDING_DEPENDENCY_BLOCKED : verdict.kind;
    return verdict;
}
