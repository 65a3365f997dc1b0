/* `zfs get` on a local dataset: its own limits, and those of a user or group in it. */
#include "probe/quota.h"

#include <string.h>

static const char folder[] = "/usr/sbin:/sbin";

/* Each row is one quota, by its properties. Those of a user or group end in "@NAME". */
static const struct {
    enum owner owner;
    const char *used[METRIC_KINDS];
    const char *limit[METRIC_KINDS];
} kinds[] = {
    {OWNER_USER, {"userused@", "userobjused@"}, {"userquota@", "userobjquota@"}},
    {OWNER_GROUP, {"groupused@", "groupobjused@"}, {"groupquota@", "groupobjquota@"}},
    {OWNER_FOLDER, {"used\t", NULL}, {"quota\t", NULL}},
    {OWNER_FOLDER, {"referenced\t", NULL}, {"refquota\t", NULL}},
};

/* What follows `property` on its line, or NULL. */
static const char *find(const struct strings *lines, const char *property)
{
    VEC_EACH (line, lines)
        if (property && str_after(*line, property))
            return str_after(*line, property);
    return NULL;
}

static const char *value_in(const char *rest)
{
    const char *tab = rest ? strchr(rest, '\t') : NULL;
    return tab ? tab + 1 : rest;
}

static bool read_gauge(const char *used, const char *limit, struct gauge *gauge)
{
    *gauge = gauge_of(units_parse_count(used));
    if (limit && !str_eq(limit, "none") && !str_eq(limit, "-"))
        gauge->hard = quota_limit(units_parse_count(limit));
    return gauge->hard > 0 && gauge->used != UNLIMITED;
}

bool quota_parse_zfs(const struct snapshot *snapshot, const char *output, struct quotas *found)
{
    const struct strings lines = str_split(snapshot->arena, output, "\n");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const char *rest = find(&lines, kinds[i].limit[METRIC_SPACE]);
        struct quota quota = {.owner = kinds[i].owner};
        if (!rest)
            continue;
        if (quota.owner != OWNER_FOLDER)
            quota.name = str_until(snapshot->arena, rest, "\t");
        for (enum metric metric = 0; metric < METRIC_KINDS; metric++)
            if (!read_gauge(value_in(find(&lines, kinds[i].used[metric])),
                            value_in(find(&lines, kinds[i].limit[metric])), &quota.gauges[metric]))
                return false;
        *VEC_ADD(snapshot->arena, found) = quota;
    }
    return found->count > 0;
}

static bool name_folder(const struct quota_call *call, const struct quotas *all,
                        struct quota *quota)
{
    (void)all;
    if (quota->owner == OWNER_FOLDER)
        quota->name = call->query->volume->mount;
    return true;
}

static void ask(struct quota_query *query, enum owner owner, const char *name)
{
    struct buf properties = {.arena = query->prober->snapshot->arena};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        for (enum metric metric = 0; metric < METRIC_KINDS; metric++)
            if (kinds[i].owner == owner && name)
                buf_printf(&properties, ",%s%s,%s%s", kinds[i].used[metric], name,
                           kinds[i].limit[metric], name);
    const char *list = name ? buf_text(&properties) + 1 : "used,quota,referenced,refquota";
    const char *const argv[] = {
        "zfs", "get", "-Hp", "-o", "property,value", list, query->volume->device, NULL};
    quota_run(&(struct quota_call){.query = query,
                                   .argv = argv,
                                   .folder = folder,
                                   .owner = owner,
                                   .name = name,
                                   .is_main = owner != OWNER_GROUP,
                                   .parse = quota_parse_zfs,
                                   .adjust = name_folder});
}

void quota_ask_zfs_group(struct quota_query *query, const char *group)
{
    ask(query, OWNER_GROUP, group);
}

void quota_ask_zfs(struct quota_query *query)
{
    ask(query, OWNER_USER, query->prober->snapshot->user);
    ask(query, OWNER_FOLDER, NULL);
}
