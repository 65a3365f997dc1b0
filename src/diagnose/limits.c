#include "diagnose/limits.h"

#include "diagnose/fit.h"

enum { MAX_ACCOUNT_DEPTH = 32 };

static bool is_ancestor(const struct snapshot *snapshot, const char *ancestor, const char *account)
{
    for (int depth = 0; account && depth < MAX_ACCOUNT_DEPTH; depth++) {
        if (str_eq(account, ancestor))
            return true;
        const char *parent = NULL;
        VEC_EACH (association, &snapshot->associations)
            if (!association->user && str_eq(association->account, account))
                parent = association->parent;
        account = parent;
    }
    return false;
}

static bool applies(const struct snapshot *snapshot, const struct limit *limit,
                    const struct job *job, const struct partition *partition)
{
    if (limit->kind.holder == HOLDER_QOS)
        return (str_eq(limit->name, job->qos) ||
                (partition && str_eq(limit->name, partition->qos))) &&
               (!limit->account || str_eq(limit->account, job->account));
    if (limit->partition && !(partition && str_eq(limit->partition, partition->name)))
        return false;
    /* A membership already carries the per-job limits that it inherits. */
    if (limit->is_personal)
        return str_eq(limit->name, job->account);
    return limit->kind.scope == SCOPE_GROUP && is_ancestor(snapshot, limit->name, job->account);
}

/* The least that whole nodes bring with them, which counts although the request leaves it out. */
struct whole_nodes {
    int64_t cpus;
    int64_t gpus;
};

static struct whole_nodes whole_nodes_of(struct arena *arena, const struct snapshot *snapshot,
                                         const struct job *job, const struct partition *partition)
{
    struct whole_nodes least = {0};
    if (!job->takes_whole_nodes || !partition)
        return least;
    VEC_EACH (node, &snapshot->nodes) {
        if (!fit_node_suits(arena, job, partition, node) ||
            (job->required_nodes && job->resources.nodes == 1 &&
             !host_list_has(job->required_nodes, node->name)))
            continue;
        const int64_t gpus = gpu_sets_count(&node->gpus, NULL);
        least.gpus = !least.cpus || gpus < least.gpus ? gpus : least.gpus;
        least.cpus = !least.cpus || node->cpus < least.cpus ? node->cpus : least.cpus;
    }
    return (struct whole_nodes){units_multiply(least.cpus, job->resources.nodes),
                                units_multiply(least.gpus, job->resources.nodes)};
}

static int64_t demand(struct arena *arena, const struct limit_kind *kind, const struct job *job,
                      struct whole_nodes whole)
{
    const int64_t minutes = job->time_limit == UNLIMITED ? UNLIMITED : job->time_limit / MINUTE;
    if (str_eq(kind->resource, "wall"))
        return minutes;
    if (str_eq(kind->resource, "jobs"))
        return 1;
    int64_t amount = job_amount(arena, job, kind->resource);
    if (str_eq(kind->resource, "cpu") && whole.cpus > amount)
        amount = whole.cpus;
    else if (str_eq(kind->resource, "gres/gpu") && amount > 0 && whole.gpus > amount)
        amount = whole.gpus;
    if (kind->measure != MEASURE_AMOUNT)
        return units_multiply(amount, minutes);
    return kind->scope == SCOPE_NODE && job->resources.nodes > 0 ? amount / job->resources.nodes
                                                                 : amount;
}

static enum obstacle_kind implied_by(const struct limit_kind *kind)
{
    if (kind->scope < SCOPE_USER)
        return OBSTACLE_FOR_EVER;
    return kind->measure == MEASURE_BUDGET ? OBSTACLE_BUDGET : OBSTACLE_FOR_NOW;
}

static struct obstacle weigh(struct arena *arena, const struct limit *limit, const struct job *job,
                             struct whole_nodes whole)
{
    const int64_t asked = demand(arena, &limit->kind, job, whole);
    struct obstacle obstacle = {OBSTACLE_NONE, limit, asked};
    if (limit->kind.scope == SCOPE_MINIMUM)
        obstacle.kind = asked < limit->max ? OBSTACLE_FOR_EVER : OBSTACLE_NONE;
    else if (asked > 0 && asked > limit->max - limit->used)
        obstacle.kind = implied_by(&limit->kind);
    if (obstacle.kind == OBSTACLE_FOR_NOW && asked > limit->max)
        obstacle.kind = OBSTACLE_FOR_EVER;
    return obstacle;
}

static bool is_named(const struct limit_kind *kind, const struct limit_kind *named)
{
    const bool is_class = !*named->resource || str_ends(named->resource, "/");
    return kind->holder == named->holder && kind->scope == named->scope &&
           kind->measure == named->measure &&
           (is_class ? str_after(kind->resource, named->resource) != NULL
                     : str_eq(kind->resource, named->resource));
}

struct obstacle limits_obstacle(struct arena *arena, const struct snapshot *snapshot,
                                const struct job *job)
{
    const struct partition *partition = snapshot_partition(snapshot, job->partition);
    const struct whole_nodes whole = whole_nodes_of(arena, snapshot, job, partition);
    struct obstacle found = {0};
    VEC_EACH (limit, &snapshot->limits) {
        if (!is_named(&limit->kind, &job->limit) || !applies(snapshot, limit, job, partition))
            continue;
        /* Where the partition's QOS and the job's set the same limit, only one counts. The milder
         * reading is taken, so that "never" is not said wrongly. */
        const struct obstacle obstacle = weigh(arena, limit, job, whole);
        const bool outweighs = limit->kind.holder == HOLDER_QOS && found.limit &&
                                       str_eq(found.limit->kind.resource, limit->kind.resource)
                                   ? obstacle.kind < found.kind
                                   : obstacle.kind > found.kind;
        if (obstacle.kind != OBSTACLE_NONE && outweighs)
            found = obstacle;
    }
    if (!found.limit)
        found.kind = implied_by(&job->limit);
    return found;
}

struct obstacle limits_first_forbidding(struct arena *arena, const struct snapshot *snapshot,
                                        const struct job *job, const struct partition *partition)
{
    const struct whole_nodes whole = whole_nodes_of(arena, snapshot, job, partition);
    VEC_EACH (limit, &snapshot->limits)
        if (applies(snapshot, limit, job, partition) &&
            weigh(arena, limit, job, whole).kind > OBSTACLE_FOR_NOW)
            return weigh(arena, limit, job, whole);
    return (struct obstacle){0};
}

bool limits_forbid(struct arena *arena, const struct snapshot *snapshot, const struct job *job,
                   const struct partition *partition)
{
    return limits_first_forbidding(arena, snapshot, job, partition).limit != NULL;
}
