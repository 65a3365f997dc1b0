/* Queues and the server, with their limits. */
#include "probe/pbs.h"

#include <string.h>

/* An attribute that ends in a dot is followed by the name of a resource. */
static const struct {
    const char *attribute;
    const char *resource;
    enum limit_scope scope; /* of a bare number */
} limits[] = {
    {"resources_max.", NULL, SCOPE_JOB},  {"resources_min.", NULL, SCOPE_MINIMUM},
    {"max_run_res.", NULL, SCOPE_GROUP},  {"max_user_res.", NULL, SCOPE_USER},
    {"max_run", "jobs", SCOPE_GROUP},     {"max_running", "jobs", SCOPE_GROUP},
    {"max_user_run", "jobs", SCOPE_USER}, {"max_queued", "submitted", SCOPE_GROUP},
};

static bool is_true(const struct pbs_record *record, const char *name)
{
    return str_eq(pbs_value(record, name), "True");
}

/* One of "4", "[u:PBS_GENERIC=4]", "[u:name=4]" and "[o:PBS_ALL=4]". Groups' and projects' are
 * left out, since which of them a job counts under is not known. */
static void add_limit(struct snapshot *snapshot, struct limit limit, const char *item)
{
    const char *user = str_after(item, "[u:");
    const char *equals = strchr(item, '=');
    if (*item == '[' && (!equals || (!user && !str_after(item, "[o:"))))
        return;
    if (user) {
        limit.kind.scope = SCOPE_USER;
        limit.is_personal = !str_after(user, "PBS_GENERIC=");
        limit.account = limit.is_personal ? str_until(snapshot->arena, user, "=") : NULL;
    }
    limit.max = pbs_amount(limit.kind.resource,
                           str_until(snapshot->arena, equals ? equals + 1 : item, "]"));
    if (limit.max != UNKNOWN)
        *VEC_ADD(snapshot->arena, &snapshot->limits) = limit;
}

static void add_limits(struct snapshot *snapshot, const struct pbs_record *record, bool is_queue)
{
    VEC_EACH (attribute, &record->attributes) {
        for (size_t i = 0; i < COUNT_OF(limits); i++) {
            const char *rest = str_after(attribute->name, limits[i].attribute);
            if (!rest || (*rest && limits[i].resource))
                continue;
            const struct limit limit = {.kind = {is_queue ? HOLDER_QOS : HOLDER_ACCOUNT,
                                                 limits[i].scope, MEASURE_AMOUNT,
                                                 limits[i].resource ? limits[i].resource : rest},
                                        .name = record->name,
                                        .partition = is_queue ? record->name : NULL,
                                        .used = UNKNOWN};
            const struct strings items = str_split(snapshot->arena, attribute->value, ",");
            VEC_EACH (item, &items)
                add_limit(snapshot, limit, *item);
        }
    }
}

/* The first entry that fits decides; "-name" refuses and a bare "+" admits everyone. */
static bool admits_user(struct snapshot *snapshot, const struct pbs_record *record)
{
    if (!is_true(record, "acl_user_enable"))
        return true;
    const struct strings entries = str_split(snapshot->arena, pbs_value(record, "acl_users"), ",");
    VEC_EACH (entry, &entries)
        if (str_eq(str_until(snapshot->arena, *entry + strspn(*entry, "+-"), "@"), snapshot->user))
            return **entry != '-';
    return strings_has(&entries, "+");
}

static int64_t most(const struct pbs_record *record, const char *name)
{
    return pbs_value(record, name) ? pbs_number(record, name) : UNLIMITED;
}

static struct partition queue_of(struct snapshot *snapshot, const struct pbs_record *record)
{
    struct partition queue = partition_named(record->name);
    const bool is_enabled = is_true(record, "enabled");
    queue.starts_jobs = is_true(record, "started");
    queue.is_up = is_enabled && queue.starts_jobs;
    queue.state = !is_enabled ? "disabled" : queue.starts_jobs ? "started" : "stopped";
    queue.is_restricted = !admits_user(snapshot, record) || is_true(record, "from_route_only");
    queue.is_route = str_eq(pbs_value(record, "queue_type"), "Route");
    queue.max_time = most(record, "resources_max.walltime");
    queue.default_time = pbs_number(record, "resources_default.walltime");
    queue.max_nodes = most(record, "resources_max.nodect");
    queue.max_cpus_per_node = most(record, "resources_max.ncpus");
    queue.max_memory_per_node = most(record, "resources_max.mem");
    if (is_true(record, "acl_group_enable"))
        queue.groups.allowed = str_split(snapshot->arena, pbs_value(record, "acl_groups"), ",+");
    VEC_EACH (attribute, &record->attributes) {
        const char *name = str_after(attribute->name, "default_chunk.");
        if (name && pbs_amount(name, attribute->value) == UNKNOWN)
            strings_add(snapshot->arena, &queue.node_features,
                        arena_printf(snapshot->arena, "%s=%s", name, attribute->value));
    }
    return queue;
}

static struct pbs_records records_of(const struct pbs_call *call, struct task *task,
                                     const char *heading)
{
    if (call->fetch->status != STATUS_OK)
        return (struct pbs_records){0};
    const struct pbs_records records =
        pbs_read_records(task->out.arena, buf_text(&task->out), heading);
    if (!records.count && task->out.length)
        call->fetch->status = STATUS_FAILED;
    return records;
}

static void add_queues(const struct pbs_call *call, struct task *task)
{
    struct snapshot *snapshot = call->prober->snapshot;
    const struct pbs_records records = records_of(call, task, "Queue: ");
    VEC_EACH (record, &records) {
        *VEC_ADD(snapshot->arena, &snapshot->partitions) = queue_of(snapshot, record);
        add_limits(snapshot, record, true);
    }
    pbs_link_queues(snapshot);
}

static void add_server(const struct pbs_call *call, struct task *task)
{
    struct snapshot *snapshot = call->prober->snapshot;
    const struct pbs_records records = records_of(call, task, "Server: ");
    VEC_EACH (record, &records) {
        snapshot->cluster = record->name;
        snapshot->pbs.default_queue = pbs_value(record, "default_queue");
        snapshot->pbs.max_time = pbs_number(record, "resources_max.walltime");
        add_limits(snapshot, record, false);
    }
    pbs_link_queues(snapshot);
}

void pbs_start_queues(struct prober *prober, struct fetch *fetch)
{
    static const char *const argv[] = {"qstat", "-Qf", NULL};
    pbs_run(
        &(struct pbs_call){prober, fetch, strings_of(prober->snapshot->arena, argv), add_queues});
}

void pbs_start_server(struct prober *prober, struct fetch *fetch)
{
    static const char *const argv[] = {"qstat", "-Bf", NULL};
    pbs_run(
        &(struct pbs_call){prober, fetch, strings_of(prober->snapshot->arena, argv), add_server});
}
