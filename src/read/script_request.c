/* What a script's directives add up to. */
#include "base/map.h"
#include "read/sbatch.h"
#include "read/script.h"

#include <string.h>

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static int64_t sum(int64_t a, int64_t b)
{
    return a == UNKNOWN || b == UNKNOWN ? larger(a, b) : a > UNLIMITED - b ? UNLIMITED : a + b;
}

static int64_t share(int64_t total, int64_t parts)
{
    return total / parts + (total % parts != 0);
}

static int64_t count_of(const struct map *values, const char *name)
{
    return sbatch_count(map_get(values, name));
}

/* How many names a host list such as "cpu[01-04,07],gpu1" holds. */
static int64_t count_hosts(const char *list)
{
    int64_t count = 0;
    for (const char *at = list; at && *at && !strchr(list, '/'); at += strspn(at, ",")) {
        at += strcspn(at, ",[");
        count += *at != '[';
        for (int64_t first = 0, last = 0; *at == '[' || (*at == ',' && last > 0);) {
            at++;
            str_scan_number(&at, &first);
            last = first;
            at += *at == '-';
            str_scan_number(&at, &last);
            count = sum(count, larger(last - first, 0) + 1);
            last = 1;
        }
        at += strcspn(at, ",");
    }
    return count;
}

/* The GPUs in a list of "gpu:type:count", or of "type:count" with the prefix "gpu:". */
static int64_t count_gpus(struct arena *arena, const char *list, const char *prefix,
                          struct job_request *request)
{
    const struct strings items = str_split(arena, list, ",");
    int64_t count = 0;
    VEC_EACH (item, &items) {
        const struct gres gres = sbatch_gres(arena, arena_printf(arena, "%s%s", prefix, *item));
        if (str_eq(gres.name, "gpu") && gres.count > 0) {
            request->gpu_type = count ? NULL : gres.type;
            count = sum(count, gres.count);
        }
    }
    return count;
}

static void read_slurm_shape(const struct map *values, struct job_request *request)
{
    const int64_t per_node = count_of(values, "ntasks-per-node");
    const int64_t hosts = count_hosts(request->node_list);
    const int64_t tasks = count_of(values, "ntasks");
    int64_t most = UNKNOWN;
    const int64_t least = sbatch_nodes(map_get(values, "nodes"), &most);
    request->nodes = least > 0 ? least : larger(hosts, 1);
    request->max_nodes = least > 0 ? most : UNKNOWN;
    if (tasks > 0 && per_node > 0 && least <= 0)
        request->nodes = request->max_nodes = larger(share(tasks, per_node), hosts);
    if (tasks > 0 && tasks < request->nodes)
        request->nodes = request->max_nodes = tasks;
    request->tasks = tasks > 0 ? tasks : units_multiply(request->nodes, larger(per_node, 1));
    if (least <= 0 && tasks <= 1 && !map_get(values, "gpus"))
        request->max_nodes = request->nodes;
    request->cpus_per_task = larger(count_of(values, "cpus-per-task"), 1);
    request->cpus_per_node =
        larger(units_multiply(request->cpus_per_task, tasks > 0 ? 1 : larger(per_node, 1)),
               count_of(values, "mincpus"));
}

static void read_slurm_gpus(struct arena *arena, const struct map *values,
                            struct job_request *request)
{
    const int64_t per_node =
        larger(count_gpus(arena, map_get(values, "gres"), "", request),
               count_gpus(arena, map_get(values, "gpus-per-node"), "gpu:", request));
    const int64_t per_task = count_gpus(arena, map_get(values, "gpus-per-task"), "gpu:", request);
    const int64_t per_socket =
        count_gpus(arena, map_get(values, "gpus-per-socket"), "gpu:", request);
    const int64_t total = count_gpus(arena, map_get(values, "gpus"), "gpu:", request);
    const int64_t sockets =
        units_multiply(request->nodes, larger(count_of(values, "sockets-per-node"), 1));
    request->has_gpus_per_node = per_node > 0;
    request->gpus = larger(
        larger(total, units_multiply(per_node, request->nodes)),
        larger(units_multiply(per_task, request->tasks), units_multiply(per_socket, sockets)));
    if (!map_get(values, "ntasks") && count_of(values, "ntasks-per-gpu") > 0 && request->gpus)
        request->tasks = units_multiply(request->gpus, count_of(values, "ntasks-per-gpu"));
    else if (!map_get(values, "ntasks") && per_task && total)
        request->tasks = larger(total / per_task, 1);
}

static void read_slurm(struct arena *arena, const struct map *values, struct job_request *request)
{
    read_slurm_shape(values, request);
    read_slurm_gpus(arena, values, request);
    request->time = sbatch_time(map_get(values, "time"));
    request->cpus = larger(larger(units_multiply(request->tasks, request->cpus_per_task),
                                  units_multiply(request->nodes, request->cpus_per_node)),
                           units_multiply(request->gpus, count_of(values, "cpus-per-gpu")));
    request->memory_per_node = sbatch_memory(map_get(values, "mem"));
    request->memory_per_cpu = sbatch_memory(map_get(values, "mem-per-cpu"));
    request->memory = larger(
        larger(units_multiply(request->memory_per_node, request->nodes),
               units_multiply(request->memory_per_cpu, request->cpus)),
        units_multiply(sbatch_memory(map_get(values, "mem-per-gpu")), larger(request->gpus, 1)));
    if (request->memory == 0)
        request->memory = UNLIMITED;
}

static const char *chunk_value(const struct strings *parts, const char *name,
                               const char *torque_name)
{
    VEC_EACH (part, parts)
        if (str_after(*part, name) || str_after(*part, torque_name))
            return strchr(*part, '=') + 1;
    return NULL;
}

/* Adds "2:ncpus=8:mem=4gb", or Torque's "2:ppn=8". */
static void add_chunk(struct arena *arena, const char *chunk, struct job_request *request)
{
    const struct strings parts = str_split(arena, chunk, ":");
    const int64_t count = larger(parts.count ? sbatch_count(parts.items[0]) : 1, 1);
    const int64_t cpus = larger(sbatch_count(chunk_value(&parts, "ncpus=", "ppn=")), 1);
    const int64_t tasks = larger(sbatch_count(chunk_value(&parts, "mpiprocs=", "ppn=")), 1);
    const int64_t memory = qsub_size(chunk_value(&parts, "mem=", "mem="));
    request->nodes = sum(request->nodes, count);
    request->cpus = sum(request->cpus, count * cpus);
    request->tasks = sum(request->tasks, count * tasks);
    request->gpus =
        sum(request->gpus, count * larger(sbatch_count(chunk_value(&parts, "ngpus=", "gpus=")), 0));
    request->memory = sum(request->memory, units_multiply(memory, count));
    request->memory_per_node = larger(request->memory_per_node, memory);
    request->cpus_per_node = larger(request->cpus_per_node, cpus);
    request->cpus_per_task = larger(cpus / tasks, 1);
}

static void read_pbs(struct arena *arena, const struct map *values, struct job_request *request)
{
    const char *shape = map_get(values, map_get(values, "select") ? "select" : "nodes");
    const struct strings chunks = str_split(arena, str_empty(shape) ? "1" : shape, "+");
    VEC_EACH (chunk, &chunks)
        add_chunk(arena, *chunk, request);
    request->max_nodes = request->nodes;
    request->cpus =
        larger(request->cpus, larger(count_of(values, "ncpus"), count_of(values, "procs")));
    request->gpus =
        larger(request->gpus, larger(count_of(values, "ngpus"), count_of(values, "gpus")));
    request->has_gpus_per_node = true;
    request->memory = larger(
        request->memory, larger(qsub_size(map_get(values, "mem")),
                                units_multiply(qsub_size(map_get(values, "pmem")), request->cpus)));
    request->time = qsub_time(map_get(values, "time"));
    request->is_exclusive = script_matches("*excl*", map_get(values, "place"));
}

/* sbatch obeys #PBS lines too, wherever they stand, and after its own. */
static void obey_pbs_lines(struct arena *arena, const struct job_script *script, struct map *values)
{
    VEC_EACH (directive, &script->directives) {
        if (directive->dialect != DIALECT_PBS || directive->fault || !directive->value ||
            script->lines.items[directive->span.line - 1].text[0] != '#' ||
            script->lines.items[directive->span.line - 1].neglect == NEGLECT_MISSPELT)
            continue;
        if (script_matches("partition account array", directive->name))
            map_put(values, directive->name)->value = arena_strdup(arena, directive->value);
        else if (script_matches("time", directive->name))
            map_put(values, "time")->value = arena_strdup(arena, directive->value);
        else if (str_eq(directive->name, "mem") && !map_get(values, "mem-per-cpu"))
            map_put(values, "mem")->value = arena_strdup(arena, directive->value);
    }
}

struct job_request script_request(struct arena *arena, const struct job_script *script,
                                  bool with_ignored)
{
    struct map values = {.arena = arena};
    VEC_EACH (directive, &script->directives) {
        if (!script_heeds(script, directive) || (directive->is_ignored && !with_ignored))
            continue;
        if (directive->variable && str_after(directive->name, "mem"))
            for (const char *const *name =
                     (const char *const[]){"mem", "mem-per-cpu", "mem-per-gpu", NULL};
                 *name; name++)
                map_put(&values, *name)->value = NULL;
        const bool is_empty =
            str_empty(directive->value) &&
            script_matches("partition account qos constraint nodelist", directive->name);
        map_put(&values, directive->name)->value =
            is_empty ? NULL : arena_strdup(arena, directive->value ? directive->value : "");
    }
    if (script->dialect == DIALECT_SLURM && !with_ignored && !map_get(&values, "ignore-pbs"))
        obey_pbs_lines(arena, script, &values);
    struct job_request request = {
        .partition = map_get(&values, "partition"),
        .account = map_get(&values, "account"),
        .qos = map_get(&values, "qos"),
        .features = map_get(&values, "constraint"),
        .node_list = map_get(&values, "nodelist"),
        .array = map_get(&values, "array"),
        .memory = UNKNOWN,
        .memory_per_node = UNKNOWN,
        .memory_per_cpu = UNKNOWN,
        .is_exclusive = map_get(&values, "exclusive") &&
                        !script_matches("user mcs", map_get(&values, "exclusive")),
    };
    (script->dialect == DIALECT_PBS ? read_pbs : read_slurm)(arena, &values, &request);
    return request;
}
