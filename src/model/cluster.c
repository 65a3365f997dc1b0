#include "model/cluster.h"

#include <string.h>

struct partition partition_named(const char *name)
{
    return (struct partition){
        .name = name,
        .is_up = true,
        .starts_jobs = true,
        .max_time = UNKNOWN,
        .default_time = UNKNOWN,
        .min_nodes = UNKNOWN,
        .max_nodes = UNKNOWN,
        .max_cpus_per_node = UNKNOWN,
        .max_memory_per_node = UNKNOWN,
        .max_memory_per_cpu = UNKNOWN,
        .default_memory_per_cpu = UNKNOWN,
    };
}

bool access_allows(const struct access *access, const char *name)
{
    if (access->allowed.count)
        return strings_has(&access->allowed, name);
    return !strings_has(&access->denied, name);
}

int64_t gpu_sets_count(const struct gpu_sets *sets, const char *type)
{
    int64_t count = 0;
    VEC_EACH (set, sets)
        if (set->count > 0 && (!type || str_eq(set->type, type)))
            count += set->count;
    return count;
}

static bool host_matches(const char *pattern, const char *name);

/* `ranges` is what follows a "[". The width of a range's first number is the least width. */
static bool range_matches(const char *ranges, const char *name)
{
    const char *close = strchr(ranges, ']');
    const char *rest = name;
    int64_t number = 0;
    if (!close || !str_scan_number(&rest, &number))
        return false;
    for (const char *at = ranges; at < close; at++) {
        const char *start = at;
        int64_t low = 0;
        if (!str_scan_number(&at, &low))
            return false;
        const bool padded_alike =
            rest - name == at - start || (rest - name > at - start && *name != '0');
        int64_t high = low;
        if (*at == '-') {
            at++;
            str_scan_number(&at, &high);
        }
        if (padded_alike && number >= low && number <= high)
            return host_matches(close + 1, rest);
    }
    return false;
}

static bool host_matches(const char *pattern, const char *name)
{
    for (; *pattern && *pattern != ','; pattern++, name++) {
        if (*pattern == '[')
            return range_matches(pattern + 1, name);
        if (*pattern != *name)
            return false;
    }
    return !*name;
}

bool host_list_has(const char *list, const char *name)
{
    bool at_start = true;
    bool in_range = false;
    for (; list && *list; list++) {
        if (at_start && host_matches(list, name))
            return true;
        in_range = *list == '[' || (in_range && *list != ']');
        at_start = *list == ',' && !in_range;
    }
    return false;
}
