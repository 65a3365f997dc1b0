#include "admin/audit.h"

#include "admin/survey.h"
#include "model/offer.h"
#include "text/unicode.h"

#include <stdlib.h>

enum { MEMORY_SLACK = 10 }; /* a tenth: packs round, and a node keeps some for itself */

typedef const char *wording_fn(struct arena *arena, int64_t amount);

static const char *as_count(struct arena *arena, int64_t count)
{
    return arena_printf(arena, "%lld", (long long)count);
}

static struct place site_file(const struct audit *audit)
{
    return (struct place){arena_printf(audit->reader->arena, "%s/site.yaml", audit->pack), 0};
}

static void compare(const struct audit *audit, const char *owner, const char *key, int64_t stated,
                    int64_t live, wording_fn *word)
{
    struct arena *arena = audit->reader->arena;
    const int64_t slack = word == survey_size ? stated / MEMORY_SLACK : 0;
    if (stated != UNKNOWN && live != UNKNOWN && llabs(stated - live) > slack)
        reader_problem(audit->reader, site_file(audit), "%s: %s is %s here, but %s on the cluster",
                       owner, key, word(arena, stated), word(arena, live));
}

static void compare_gpus(const struct audit *audit, const char *owner, const struct gpu_set *stated,
                         const struct gpu_sets *live)
{
    struct strings types = {0};
    VEC_EACH (set, live)
        strings_add(audit->reader->arena, &types, set->type ? set->type : "GPUs without a type");
    if (stated->type && !strings_has(&types, stated->type))
        reader_problem(audit->reader, site_file(audit),
                       "%s: the GRES type '%s' is gone; the cluster has %s there", owner,
                       stated->type,
                       types.count ? strings_join(audit->reader->arena, &types, ", ") : "no GPUs");
    else
        compare(audit, owner, "gpus", stated->count, gpu_sets_count(live, stated->type), as_count);
}

static void audit_partition(const struct audit *audit, const struct partition *stated)
{
    const struct snapshot *snapshot = &audit->session->snapshot;
    const char *owner = arena_printf(audit->reader->arena, "partition '%s'", stated->name);
    const struct partition *partition = snapshot_partition(snapshot, stated->name);
    if (!partition) {
        reader_problem(audit->reader, site_file(audit), "%s is gone from the cluster", owner);
        return;
    }
    const struct offer live = offer_of(audit->reader->arena, snapshot, partition);
    if (stated->is_default && !partition->is_default)
        reader_problem(audit->reader, site_file(audit), "%s is not the cluster's default", owner);
    compare(audit, owner, "max_time", stated->max_time, live.max_time, survey_duration);
    compare(audit, owner, "default_time", stated->default_time, live.default_time, survey_duration);
    if (live.nodes == 0)
        return;
    compare(audit, owner, "max_cpus", stated->max_cpus_per_node, live.cpus, as_count);
    compare(audit, owner, "max_memory", stated->max_memory_per_node, live.memory, survey_size);
    VEC_EACH (set, &stated->gpus)
        compare_gpus(audit, owner, set, &live.gpus);
}

/* The first node stands for its group, unless a later one differs. */
static void audit_nodes(const struct audit *audit, const struct site_nodes *stated)
{
    const size_t before = audit->reader->problems.count;
    bool is_found = false;
    VEC_EACH (node, &audit->session->snapshot.nodes) {
        if (audit->reader->problems.count > before || !host_list_has(stated->names, node->name))
            continue;
        const char *owner = arena_printf(audit->reader->arena, "node '%s'", node->name);
        is_found = true;
        compare(audit, owner, "cpus", stated->cpus, node->cpus, as_count);
        compare(audit, owner, "memory", stated->memory, node->memory, survey_size);
        compare_gpus(audit, owner, &(struct gpu_set){stated->gpu_type, stated->gpus, 0},
                     &node->gpus);
    }
    if (!is_found)
        reader_problem(audit->reader, site_file(audit), "the nodes '%s' are gone from the cluster",
                       stated->names);
}

/* A lower limit than the partitions' may be that of a QOS or an account. */
static void audit_longest(const struct audit *audit)
{
    const struct snapshot *snapshot = &audit->session->snapshot;
    int64_t longest = UNKNOWN;
    VEC_EACH (partition, &snapshot->partitions) {
        const int64_t own = offer_of(audit->reader->arena, snapshot, partition).max_time;
        longest = !partition->is_hidden && own > longest ? own : longest;
    }
    bool may_be_lower = longest == UNLIMITED;
    VEC_EACH (limit, &snapshot->limits)
        may_be_lower |= str_eq(limit->kind.resource, "wall") &&
                        units_multiply(limit->max, MINUTE) == snapshot->site.max_time;
    if (!may_be_lower || snapshot->site.max_time > longest)
        compare(audit, "limits", "max_time", snapshot->site.max_time, longest, survey_duration);
}

static bool is_listed(const struct site *site, const char *name)
{
    VEC_EACH (partition, &site->partitions)
        if (str_eq(partition->name, name))
            return true;
    return false;
}

static bool has_gpu_type(const struct site *site, const char *type)
{
    VEC_EACH (partition, &site->partitions)
        VEC_EACH (set, &partition->gpus)
            if (str_eq(set->type, type))
                return true;
    VEC_EACH (nodes, &site->nodes)
        if (str_eq(nodes->gpu_type, type))
            return true;
    return false;
}

bool audit_is_elsewhere(const struct audit *audit, const char *name)
{
    const struct site *here = &audit->session->snapshot.site;
    VEC_EACH (cluster, &here->clusters) {
        struct site site;
        if (!str_eq(*cluster, here->cluster) &&
            site_load(audit->reader->arena, audit->library->site, *cluster, NULL, &site) &&
            (is_listed(&site, name) || has_gpu_type(&site, name)))
            return true;
    }
    return false;
}

bool audit_names_another(const struct audit *audit, const char *words)
{
    struct arena *arena = audit->reader->arena;
    const struct site *here = &audit->session->snapshot.site;
    const struct strings named = str_split(arena, unicode_fold(arena, words), " /._-#,:()");
    bool names_one = false;
    VEC_EACH (cluster, &here->clusters) {
        if (!strings_has(&named, unicode_fold(arena, *cluster)))
            continue;
        if (!here->cluster || str_eq(*cluster, here->cluster))
            return false;
        names_one = true;
    }
    return names_one;
}

void audit_facts(const struct audit *audit)
{
    const struct snapshot *snapshot = &audit->session->snapshot;
    const struct site *site = &snapshot->site;
    if (!audit->is_live)
        return;
    VEC_EACH (partition, &site->partitions)
        audit_partition(audit, partition);
    VEC_EACH (partition, &snapshot->partitions)
        if (site->lists_all_partitions && !partition->is_hidden &&
            !is_listed(site, partition->name))
            reader_problem(audit->reader, site_file(audit),
                           "lists_all_partitions is true, but the cluster also has '%s'",
                           partition->name);
    VEC_EACH (nodes, &site->nodes)
        if (nodes->names)
            audit_nodes(audit, nodes);
    audit_longest(audit);
}
