#include "diagnose/fit.h"

#include "diagnose/limits.h"
#include "model/offer.h"

#include <stdlib.h>
#include <string.h>

static int64_t smaller(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static bool exceeds(int64_t asked, int64_t allowed)
{
    return allowed != UNKNOWN && asked > allowed;
}

static bool features_are_simple(const char *features)
{
    return !features ||
           (!strpbrk(features, "[]()*!") && !(strchr(features, '|') && strpbrk(features, "&,")));
}

static bool has_features(struct arena *arena, const struct node *node, const char *features)
{
    const struct strings wanted = str_split(arena, features, "&,|");
    size_t present = 0;
    VEC_EACH (feature, &wanted)
        present += strings_has(&node->features, *feature);
    return features && strchr(features, '|') ? present > 0 : present == wanted.count;
}

static int64_t gpus_per_node(const struct job *job)
{
    const struct resources *total = &job->resources;
    if (!total->gpus || total->nodes <= 0)
        return 0;
    return job->has_gpus_per_node || job->max_nodes == total->nodes
               ? total->gpus / total->nodes + (total->gpus % total->nodes != 0)
               : 1;
}

/* How many of the job's CPUs one node could hold. */
static int64_t room_on(const struct job *job, const struct partition *partition,
                       const struct node *node)
{
    int64_t cpus = node->cpus;
    int64_t memory = node->memory;
    if (exceeds(cpus, partition->max_cpus_per_node))
        cpus = partition->max_cpus_per_node;
    if (exceeds(memory, partition->max_memory_per_node))
        memory = partition->max_memory_per_node;
    if (job->memory_per_cpu > 0)
        cpus = smaller(cpus, memory / job->memory_per_cpu);
    return job->memory_per_node > memory || cpus < job->min_cpus_per_node ? 0 : cpus;
}

bool fit_node_suits(struct arena *arena, const struct job *job, const struct partition *partition,
                    const struct node *node)
{
    return strings_has(&node->partitions, partition->name) && room_on(job, partition, node) > 0 &&
           gpu_sets_count(&node->gpus, job->resources.gpu_type) >= gpus_per_node(job) &&
           (!features_are_simple(job->features) || has_features(arena, node, job->features));
}

struct room {
    int64_t cpus;
    int64_t gpus;
};

static int largest_first(const void *a, const void *b)
{
    const struct room *x = a;
    const struct room *y = b;
    return x->cpus != y->cpus ? (x->cpus < y->cpus) - (x->cpus > y->cpus)
                              : (x->gpus < y->gpus) - (x->gpus > y->gpus);
}

static struct misfit place(struct arena *arena, const struct snapshot *snapshot,
                           const struct job *job, const struct partition *partition,
                           bool in_service_only)
{
    VEC(struct room) rooms = {0};
    VEC_EACH (node, &snapshot->nodes) {
        const bool usable =
            (node->in_service || !in_service_only) && fit_node_suits(arena, job, partition, node);
        if (usable)
            *VEC_ADD(arena, &rooms) =
                (struct room){room_on(job, partition, node),
                              gpu_sets_count(&node->gpus, job->resources.gpu_type)};
        else if (host_list_has(job->required_nodes, node->name))
            return (struct misfit){.kind = MISFIT_HARDWARE};
    }
    if (!rooms.count || (int64_t)rooms.count < job->resources.nodes)
        return (struct misfit){.kind = MISFIT_HARDWARE};
    qsort(rooms.items, rooms.count, sizeof *rooms.items, largest_first);
    int64_t spread = smaller((int64_t)rooms.count, job->max_nodes > 0 ? job->max_nodes : UNLIMITED);
    spread = exceeds(spread, partition->max_nodes) ? partition->max_nodes : spread;
    if (job->tasks > 0 && job->tasks >= job->resources.nodes)
        spread = smaller(spread, job->tasks);
    struct room total = {0};
    for (int64_t i = 0; i < spread; i++) {
        total.cpus += rooms.items[i].cpus;
        total.gpus += rooms.items[i].gpus;
    }
    if (total.cpus < job->resources.cpus)
        return (struct misfit){MISFIT_CPUS, job->resources.cpus, total.cpus};
    if (total.gpus < job->resources.gpus)
        return (struct misfit){MISFIT_GPUS, job->resources.gpus, total.gpus};
    return (struct misfit){.kind = MISFIT_NONE};
}

/* The limits that one comparison decides. */
static struct misfit check_limits(struct arena *arena, const struct snapshot *snapshot,
                                  const struct job *job, const struct partition *partition)
{
    const struct offer offer = offer_of(arena, snapshot, partition);
    const int64_t nodes = job->resources.nodes;
    const int64_t least_memory = job->memory_per_node
                                     ? job->memory_per_node
                                     : units_multiply(job->memory_per_cpu, job->min_cpus_per_node);
    const int64_t gpus =
        offer.nodes == UNKNOWN ? UNKNOWN : gpu_sets_count(&offer.gpus, job->resources.gpu_type);
    const struct misfit comparisons[] = {
        {MISFIT_TIME, job->time_limit, partition->max_time},
        {MISFIT_TOO_MANY_NODES, nodes, partition->max_nodes},
        {MISFIT_TOO_MANY_NODES, nodes, offer.nodes},
        {MISFIT_CPUS, job->min_cpus_per_node, offer.cpus},
        {MISFIT_NODE_MEMORY, least_memory, offer.memory},
        {MISFIT_CPU_MEMORY, job->memory_per_cpu, partition->max_memory_per_cpu},
        {MISFIT_GPUS, gpus_per_node(job), gpus},
    };
    for (size_t i = 0; i < COUNT_OF(comparisons); i++)
        if (exceeds(comparisons[i].asked, comparisons[i].allowed))
            return comparisons[i];
    if (nodes > 0 && nodes < partition->min_nodes)
        return (struct misfit){MISFIT_TOO_FEW_NODES, nodes, partition->min_nodes};
    return (struct misfit){.kind = MISFIT_NONE};
}

struct misfit fit_check(struct arena *arena, const struct snapshot *snapshot, const struct job *job,
                        const struct partition *partition)
{
    struct misfit misfit = check_limits(arena, snapshot, job, partition);
    if (misfit.kind != MISFIT_NONE)
        return misfit;
    if (!snapshot_has(snapshot, SOURCE_NODES) || job->resources.cpus == UNKNOWN ||
        !features_are_simple(job->features))
        return (struct misfit){.kind = MISFIT_UNCERTAIN};
    misfit = place(arena, snapshot, job, partition, false);
    if (misfit.kind == MISFIT_NONE &&
        place(arena, snapshot, job, partition, true).kind != MISFIT_NONE)
        misfit.kind = MISFIT_OUT_OF_SERVICE;
    return misfit;
}

/* The backfill scheduler needs separate nodes for the parts of a heterogeneous job. */
static bool has_room_for_parts(const struct snapshot *snapshot, const struct job *job,
                               const struct partition *partition)
{
    if (!strchr(job->id, '+'))
        return true;
    int64_t spare = 0;
    VEC_EACH (node, &snapshot->nodes)
        spare += node->in_service && strings_has(&node->partitions, partition->name);
    VEC_EACH (part, &snapshot->jobs)
        if (spare >= 0 && part->resources.nodes > 0 && str_eq(part->family, job->family) &&
            !str_eq(part->id, job->id) && str_eq(part->partition, partition->name))
            spare -= part->resources.nodes;
    return spare >= job->resources.nodes;
}

bool fit_is_certain(struct arena *arena, const struct snapshot *snapshot, const struct job *job,
                    const struct partition *partition)
{
    /* Over a partition's memory per CPU, Slurm adds CPUs or refuses, depending on the release. */
    const int64_t most_memory = units_multiply(partition->max_memory_per_cpu, job->resources.cpus);
    return partition->is_up && snapshot_has(snapshot, SOURCE_LIMITS) &&
           !exceeds(job->resources.memory, most_memory) &&
           offer_is_open(snapshot, partition, job->account, job->qos) &&
           fit_check(arena, snapshot, job, partition).kind == MISFIT_NONE &&
           has_room_for_parts(snapshot, job, partition) &&
           !limits_forbid(arena, snapshot, job, partition);
}

const struct partition *fit_elsewhere(struct arena *arena, const struct snapshot *snapshot,
                                      const struct job *job)
{
    const struct strings current = str_split(arena, job->partition, ",");
    struct offer best = {0};
    if (job->reservation) /* it belongs to particular nodes */
        return NULL;
    VEC_EACH (partition, &snapshot->partitions) {
        if (partition->is_hidden || strings_has(&current, partition->name) ||
            !fit_is_certain(arena, snapshot, job, partition))
            continue;
        const struct offer offer = offer_of(arena, snapshot, partition);
        if (offer.gpus.count && !job->resources.gpus)
            continue;
        /* Ordinary nodes before large ones; then the shortest queue that is long enough. */
        if (!best.partition || offer.memory < best.memory ||
            (offer.memory == best.memory && offer.max_time < best.max_time))
            best = offer;
    }
    return best.partition;
}
