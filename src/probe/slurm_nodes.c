/* sinfo */
#include "probe/slurm.h"

#include "base/map.h"

#include <string.h>

enum field { NAME, PARTITION, STATE, CPUS, MEMORY, GRES, GRES_USED, FEATURES, REASON, FIELD_COUNT };

static const char *const fields[FIELD_COUNT] = {
    [NAME] = "NodeList",      [PARTITION] = "PartitionName", [STATE] = "StateLong",
    [CPUS] = "CPUsState",     [MEMORY] = "Memory",           [GRES] = "Gres",
    [GRES_USED] = "GresUsed", [FEATURES] = "Features",       [REASON] = "Reason",
};

static const char *const out_of_service[] = {"down",    "drained", "draining", "drain",   "fail",
                                             "failing", "future",  "inval",    "unknown", NULL};
static const char *const set_aside[] = {"maint", "reserved", "blocked", "perfctrs", "reboot", NULL};

/* "gpu:a100:4(S:0,1),shard:8" */
static struct gpu_sets read_gpus(struct arena *arena, const char *gres)
{
    struct buf plain = {.arena = arena};
    for (int depth = 0; gres && *gres; gres++) {
        depth += *gres == '(';
        if (depth == 0)
            buf_putc(&plain, *gres);
        depth -= *gres == ')' && depth > 0;
    }
    struct gpu_sets sets = {0};
    const struct strings items = str_split(arena, buf_text(&plain), ",");
    VEC_EACH (item, &items) {
        const struct strings parts = str_split(arena, *item, ":");
        int64_t count = 0;
        if (parts.count >= 2 && str_eq(parts.items[0], "gpu") &&
            str_to_number(parts.items[parts.count - 1], &count) && count > 0 && count < INT32_MAX)
            *VEC_ADD(arena, &sets) =
                (struct gpu_set){parts.count > 2 ? parts.items[1] : NULL, count, 0};
    }
    return sets;
}

static bool read_node(struct arena *arena, const char *const *values, struct node *node)
{
    const struct strings cpus = str_split(arena, values[CPUS], "/"); /* used/idle/other/total */
    if (cpus.count != 4 || !values[STATE])
        return false;
    const char *state = str_until(arena, values[STATE], "*~#!%$@^-+");
    *node = (struct node){
        .name = values[NAME],
        .state = state,
        .reason = values[REASON],
        .in_service = !str_listed(out_of_service, state) && !strchr(values[STATE], '*'),
        .cpus = units_parse_count(cpus.items[3]),
        .idle_cpus = units_parse_count(cpus.items[1]),
        .memory = units_parse_size(values[MEMORY], MIB),
        .gpus = read_gpus(arena, values[GRES]),
        .features = str_split(arena, values[FEATURES], ","),
    };
    node->takes_jobs =
        node->in_service && !str_listed(set_aside, state) && !strchr(values[STATE], '$');
    const struct strings items = str_split(arena, values[GRES], ",");
    VEC_EACH (item, &items)
        strings_add_new(arena, &node->gres, str_until(arena, *item, ":("));
    const struct gpu_sets used = read_gpus(arena, values[GRES_USED]);
    VEC_EACH (set, &node->gpus)
        set->used = gpu_sets_count(&used, set->type);
    return node->cpus >= 0 && node->cpus < INT32_MAX && node->idle_cpus <= node->cpus;
}

bool slurm_parse_nodes(struct snapshot *snapshot, const struct fetch *fetch, const char *output,
                       const char *separator)
{
    (void)fetch;
    struct arena *arena = snapshot->arena;
    struct map nodes = {.arena = arena}; /* a node has a record for each of its partitions */
    const char *values[FIELD_COUNT];
    for (int got; (got = slurm_next_record(arena, &output, separator, values, FIELD_COUNT));) {
        if (got < 0)
            return false;
        if (!values[NAME] || !values[PARTITION])
            continue;
        struct map_entry *entry = map_put(&nodes, values[NAME]);
        if (!entry->value) {
            entry->value = arena_alloc(arena, sizeof(struct node));
            if (!read_node(arena, values, entry->value))
                return false;
        }
        struct node *node = entry->value;
        strings_add(arena, &node->partitions, values[PARTITION]);
    }
    VEC_EACH (entry, &nodes.entries)
        *VEC_ADD(arena, &snapshot->nodes) = *(const struct node *)entry->value;
    return true;
}

void slurm_start_nodes(struct prober *prober, struct fetch *fetch)
{
    const char *format =
        slurm_format(prober->snapshot->arena, fields, FIELD_COUNT, prober->separator);
    const char *const argv[] = {"sinfo", "-a", "-h", "-N", "-O", format, NULL};
    slurm_run(prober, fetch, argv, slurm_parse_nodes);
}
