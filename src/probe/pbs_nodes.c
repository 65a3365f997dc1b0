/* Nodes, and which queues each of them serves. */
#include "probe/pbs.h"

#include <string.h>

static bool mentions(const char *state, const char *const *words)
{
    for (; *words; words++)
        if (strstr(state, *words))
            return true;
    return false;
}

/* Each value of a resource that is no amount, as "name=value". */
static void add_features(struct arena *arena, const struct pbs_record *record, struct node *node)
{
    VEC_EACH (attribute, &record->attributes) {
        const char *name = str_after(attribute->name, "resources_available.");
        if (!name || pbs_amount(name, attribute->value) != UNKNOWN)
            continue;
        const struct strings values = str_split(arena, attribute->value, ",");
        VEC_EACH (value, &values)
            strings_add(arena, &node->features, arena_printf(arena, "%s=%s", name, *value));
    }
}

static struct node node_of(struct arena *arena, const struct pbs_record *record)
{
    static const char *const faults[] = {"down",         "offline",     "unknown", "stale",
                                         "unresolvable", "maintenance", NULL};
    struct node node = {.name = record->name,
                        .state = pbs_value(record, "state"),
                        .only_partition = pbs_value(record, "queue"),
                        .cpus = pbs_number(record, "resources_available.ncpus"),
                        .memory = pbs_number(record, "resources_available.mem")};
    node.in_service = !mentions(node.state, faults);
    node.takes_jobs = str_eq(node.state, "free");
    node.reason = node.in_service ? NULL : pbs_value(record, "comment");
    const int64_t busy = pbs_number(record, "resources_assigned.ncpus");
    node.idle_cpus = busy < node.cpus ? node.cpus - (busy > 0 ? busy : 0) : 0;
    const int64_t gpus = pbs_number(record, "resources_available.ngpus");
    const int64_t used = pbs_number(record, "resources_assigned.ngpus");
    if (gpus > 0)
        *VEC_ADD(arena, &node.gpus) = (struct gpu_set){NULL, gpus, used > 0 ? used : 0};
    add_features(arena, record, &node);
    return node;
}

static void add_nodes(const struct pbs_call *call, struct task *task)
{
    struct snapshot *snapshot = call->prober->snapshot;
    if (pbs_complained(task, "Server has no node list")) {
        call->fetch->status = STATUS_OK;
        return;
    }
    if (call->fetch->status != STATUS_OK)
        return;
    const struct pbs_records records = pbs_read_records(snapshot->arena, buf_text(&task->out), "");
    VEC_EACH (record, &records)
        if (pbs_value(record, "state"))
            *VEC_ADD(snapshot->arena, &snapshot->nodes) = node_of(snapshot->arena, record);
    if (!snapshot->nodes.count)
        call->fetch->status = STATUS_FAILED;
    pbs_link_queues(snapshot);
}

void pbs_start_nodes(struct prober *prober, struct fetch *fetch)
{
    static const char *const argv[] = {"pbsnodes", "-a", NULL};
    pbs_run(
        &(struct pbs_call){prober, fetch, strings_of(prober->snapshot->arena, argv), add_nodes});
}

/* A queue that has nodes of its own uses no others. */
static void link_nodes(struct snapshot *snapshot, const struct partition *queue)
{
    const char *owner = NULL;
    VEC_EACH (node, &snapshot->nodes)
        if (str_eq(node->only_partition, queue->name))
            owner = queue->name;
    VEC_EACH (node, &snapshot->nodes) {
        bool serves = queue->is_route || str_eq(node->only_partition, owner);
        VEC_EACH (feature, &queue->node_features)
            serves &= strings_has(&node->features, *feature);
        if (serves)
            strings_add_new(snapshot->arena, &node->partitions, queue->name);
    }
}

void pbs_link_queues(struct snapshot *snapshot)
{
    VEC_EACH (queue, &snapshot->partitions) {
        queue->is_default = str_eq(queue->name, snapshot->pbs.default_queue);
        if (queue->max_time == UNLIMITED && snapshot->pbs.max_time > 0)
            queue->max_time = snapshot->pbs.max_time;
        link_nodes(snapshot, queue);
    }
}
