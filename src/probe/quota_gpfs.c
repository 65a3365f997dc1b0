/* `mmlsquota -Y` of GPFS (IBM Storage Scale): colon-separated rows under a HEADER row. */
#include "probe/quota.h"

#include <string.h>
#include <strings.h>

static const char folder[] = "/usr/lpp/mmfs/bin";

struct row {
    struct arena *arena;
    struct strings titles;
    struct strings cells;
};

/* NULL if it is absent or empty. */
static const char *cell(const struct row *row, const char *prefix, const char *rest)
{
    const char *title = arena_printf(row->arena, "%s%s", prefix, rest);
    for (size_t i = 0; i < row->titles.count && i < row->cells.count; i++)
        if (strcasecmp(row->titles.items[i], title) == 0 && *row->cells.items[i])
            return row->cells.items[i];
    return NULL;
}

/* Here "none" means that no grace time runs. */
static bool read_gauge(const struct row *row, const char *prefix, int64_t unit, struct gauge *gauge)
{
    const char *grace = cell(row, prefix, "Grace");
    const int64_t in_doubt = units_multiply(units_parse_count(cell(row, prefix, "InDoubt")), unit);
    *gauge = (struct gauge){
        .used = units_multiply(units_parse_count(cell(row, prefix, "Usage")), unit),
        .soft = quota_limit(units_multiply(units_parse_count(cell(row, prefix, "Quota")), unit)),
        .hard = quota_limit(units_multiply(units_parse_count(cell(row, prefix, "Limit")), unit)),
        .grace = str_eq(grace, "expired") ? 0 : units_parse_duration(grace),
        .in_doubt = in_doubt > 0 ? in_doubt : 0,
    };
    return gauge->used >= 0 && gauge->used != UNLIMITED && gauge->soft > 0 && gauge->hard > 0;
}

static bool read_quota(const struct row *row, struct quota *quota)
{
    static const char *const types[] = {
        [OWNER_USER] = "USR", [OWNER_GROUP] = "GRP", [OWNER_FILESET] = "FILESET"};
    const char *type = cell(row, "quota", "Type");
    const char *device = cell(row, "filesystem", "Name");
    quota->name = cell(row, "", "name");
    quota->fileset = cell(row, "fileset", "name");
    if (!type || !device || !quota->name)
        return false;
    if (quota->fileset)
        quota->where = arena_printf(row->arena, "%s:%s", device, quota->fileset);
    while (quota->owner < COUNT_OF(types) && !str_eq(types[quota->owner], type))
        quota->owner++;
    return quota->owner < COUNT_OF(types) &&
           read_gauge(row, "block", KIB, &quota->gauges[METRIC_SPACE]) &&
           read_gauge(row, "files", 1, &quota->gauges[METRIC_FILES]);
}

bool quota_parse_gpfs(const struct snapshot *snapshot, const char *output, struct quotas *found)
{
    struct row row = {.arena = snapshot->arena};
    const struct strings lines = str_split(snapshot->arena, output, "\n");
    VEC_EACH (line, &lines) {
        if (!str_after(*line, "mmlsquota:") || str_after(*line, "mmlsquota: "))
            continue;
        row.cells = quota_fields(snapshot->arena, *line, ':');
        if (row.cells.count > 2 && str_eq(row.cells.items[2], "HEADER"))
            row.titles = row.cells;
        else if (!read_quota(&row, VEC_ADD(snapshot->arena, found)))
            return false;
    }
    return row.titles.count > 0;
}

static void ask(struct quota_query *query, enum owner owner, const char *option, const char *name)
{
    const char *const argv[] = {"mmlsquota", "-Y", option, name, query->volume->device, NULL};
    quota_run(&(struct quota_call){.query = query,
                                   .argv = argv,
                                   .folder = folder,
                                   .owner = owner,
                                   .name = name,
                                   .is_main = owner == OWNER_USER,
                                   .parse = quota_parse_gpfs});
}

static void ask_fileset(struct quota_query *query, const char *output)
{
    static const char label[] = "\nfileset name:";
    struct arena *arena = query->prober->snapshot->arena;
    const char *rest = str_after(strstr(output, label), label);
    const char *name = rest ? str_trim(arena, str_until(arena, rest, "\n")) : "";
    if (!*name)
        return;
    query->volume->fileset = name;
    if (!str_eq(name, "root")) /* the top of the file system */
        ask(query, OWNER_FILESET, "-j", name);
}

void quota_ask_gpfs_group(struct quota_query *query, const char *group)
{
    ask(query, OWNER_GROUP, "-g", group);
}

void quota_ask_gpfs(struct quota_query *query)
{
    const char *const argv[] = {"mmlsattr", "-L", query->volume->real_path, NULL};
    ask(query, OWNER_USER, "-u", query->prober->snapshot->user);
    quota_run(
        &(struct quota_call){.query = query, .argv = argv, .folder = folder, .then = ask_fileset});
}
