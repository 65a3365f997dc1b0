/* `beegfs-ctl --getquota --csv` of BeeGFS 7: hard limits in bytes, for each storage pool. */
#include "probe/quota.h"

#include <string.h>

enum { NAME, ID, SIZE_USED, SIZE_LIMIT, FILES_USED, FILES_LIMIT, COLUMNS };

/* A count is "-" if no target can count files, and ends in "+" if some cannot. */
static bool read_gauge(struct arena *arena, const char *used, const char *limit,
                       struct gauge *gauge)
{
    *gauge = gauge_of(units_parse_count(str_until(arena, used, "+")));
    gauge->is_partial = str_ends(used, "+");
    gauge->hard = quota_limit(units_parse_count(limit));
    return gauge->hard > 0 && gauge->used != UNLIMITED && (gauge->used >= 0 || str_eq(used, "-"));
}

bool quota_parse_beegfs(const struct snapshot *snapshot, const char *output, struct quotas *found)
{
    struct arena *arena = snapshot->arena;
    const struct strings lines = str_split(arena, output, "\n");
    const char *pool = NULL;
    bool has_titles = false;
    VEC_EACH (line, &lines) {
        const char *title = str_after(*line, "Quota information for storage pool ");
        const struct strings cells = quota_fields(arena, *line, ',');
        if (title) {
            pool = str_trim(arena, str_until(arena, title, "("));
        } else if (str_eq(*line, "name,id,size,hard,files,hard")) {
            has_titles = true;
        } else {
            struct quota *quota = VEC_ADD(arena, found);
            const char *const *cell = cells.items;
            if (!has_titles || cells.count != COLUMNS ||
                !read_gauge(arena, cell[SIZE_USED], cell[SIZE_LIMIT],
                            &quota->gauges[METRIC_SPACE]) ||
                !read_gauge(arena, cell[FILES_USED], cell[FILES_LIMIT],
                            &quota->gauges[METRIC_FILES]))
                return false;
            quota->name = cell[NAME];
            quota->pool = pool;
        }
    }
    if (found->count == 1)
        found->items[0].pool = NULL;
    return has_titles;
}

/* The output does not say whether a name is a user's or a group's. */
static bool set_owner(const struct quota_call *call, const struct quotas *all, struct quota *quota)
{
    (void)all;
    quota->owner = call->owner;
    return call->owner == OWNER_USER || str_eq(quota->name, call->name);
}

static void ask(struct quota_query *query, enum owner owner, const char *option, const char *name)
{
    const char *mount =
        arena_printf(query->prober->snapshot->arena, "--mount=%s", query->volume->mount);
    const char *const argv[] = {"beegfs-ctl", "--getquota", option, name, "--csv", mount, NULL};
    quota_run(&(struct quota_call){.query = query,
                                   .argv = argv,
                                   .owner = owner,
                                   .name = name,
                                   .is_main = owner == OWNER_USER,
                                   .parse = quota_parse_beegfs,
                                   .adjust = set_owner});
}

void quota_ask_beegfs_group(struct quota_query *query, const char *group)
{
    ask(query, OWNER_GROUP, "--gid", group);
}

void quota_ask_beegfs(struct quota_query *query)
{
    ask(query, OWNER_USER, "--uid", query->prober->snapshot->user);
}
