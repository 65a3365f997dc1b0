/* scontrol show assoc_mgr, which has limits with their use; and sacctmgr, for the QOS lists. */
#include "probe/slurm.h"

#include <string.h>

/* Without a resource, the value is a list such as "cpu=2(1),mem=N(4096)": limit(use). */
static const struct {
    const char *key;
    enum limit_scope scope;
    enum limit_measure measure;
    const char *resource;
} keys[] = {
    {"GrpJobs", SCOPE_GROUP, MEASURE_AMOUNT, "jobs"},
    {"GrpSubmitJobs", SCOPE_GROUP, MEASURE_AMOUNT, "submitted"},
    {"GrpWall", SCOPE_GROUP, MEASURE_BUDGET, "wall"},
    {"GrpTRES", SCOPE_GROUP, MEASURE_AMOUNT, NULL},
    {"GrpTRESMins", SCOPE_GROUP, MEASURE_BUDGET, NULL},
    {"GrpTRESRunMins", SCOPE_GROUP, MEASURE_RUN_MINUTES, NULL},
    {"MaxJobs", SCOPE_USER, MEASURE_AMOUNT, "jobs"},
    {"MaxSubmitJobs", SCOPE_USER, MEASURE_AMOUNT, "submitted"},
    {"MaxWallPJ", SCOPE_JOB, MEASURE_AMOUNT, "wall"},
    {"MaxTRESPJ", SCOPE_JOB, MEASURE_AMOUNT, NULL},
    {"MaxTRESPN", SCOPE_NODE, MEASURE_AMOUNT, NULL},
    {"MaxTRESMinsPJ", SCOPE_JOB, MEASURE_BUDGET, NULL},
    {"MinTRESPJ", SCOPE_MINIMUM, MEASURE_AMOUNT, NULL},
    {"MaxJobsPU", SCOPE_USER, MEASURE_AMOUNT, "jobs"},
    {"MaxSubmitJobsPU", SCOPE_USER, MEASURE_AMOUNT, "submitted"},
    {"MaxTRESPU", SCOPE_USER, MEASURE_AMOUNT, NULL},
    {"MaxTRESRunMinsPU", SCOPE_USER, MEASURE_RUN_MINUTES, NULL},
    {"MaxJobsPA", SCOPE_ACCOUNT, MEASURE_AMOUNT, "jobs"},
    {"MaxSubmitJobsPA", SCOPE_ACCOUNT, MEASURE_AMOUNT, "submitted"},
    {"MaxTRESPA", SCOPE_ACCOUNT, MEASURE_AMOUNT, NULL},
    {"MaxTRESRunMinsPA", SCOPE_ACCOUNT, MEASURE_RUN_MINUTES, NULL},
};

static void add_limit(struct snapshot *snapshot, struct limit limit, const char *value)
{
    if (!str_scan_number(&value, &limit.max))
        return;
    value = str_after(value, "(");
    if (!value || !str_scan_number(&value, &limit.used))
        limit.used = 0;
    *VEC_ADD(snapshot->arena, &snapshot->limits) = limit;
}

/* `limit` says whose they are. */
static void add_limits(struct snapshot *snapshot, struct limit limit, const char *text)
{
    struct arena *arena = snapshot->arena;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *value = slurm_value(arena, text, keys[i].key);
        limit.kind = (struct limit_kind){limit.kind.holder, keys[i].scope, keys[i].measure,
                                         keys[i].resource};
        if (value && keys[i].resource)
            add_limit(snapshot, limit, value);
        for (const char *at = keys[i].resource ? NULL : value; at && strchr(at, '=');) {
            const char *amount = strchr(at, '=') + 1;
            if (*amount != 'N') {
                limit.kind.resource = str_until(arena, at + (*at == ','), "=");
                add_limit(snapshot, limit, amount);
            }
            at = strchr(amount, ',');
        }
    }
}

/* "alice(61001)" without its number. */
static const char *name_in(struct arena *arena, const char *line, const char *key)
{
    const char *value = slurm_value(arena, line, key);
    return value ? str_until(arena, value, "(") : NULL;
}

/* Returns the user's numeric id if the line has it, else `uid`. */
static const char *add_association(struct snapshot *snapshot, const char *line, const char *user,
                                   const char *uid)
{
    struct arena *arena = snapshot->arena;
    const struct association association = {
        .account = slurm_value(arena, line, "Account"),
        .user = name_in(arena, line, "UserName"),
        .partition = slurm_value(arena, line, "Partition"),
        .parent = name_in(arena, line, "ParentAccount"),
    };
    if (!association.account || (association.user && !str_eq(association.user, user)))
        return uid;
    *VEC_ADD(arena, &snapshot->associations) = association;
    snapshot->cluster = slurm_value(arena, line, "ClusterName");
    add_limits(snapshot,
               (struct limit){.kind.holder = HOLDER_ACCOUNT,
                              .name = association.account,
                              .partition = association.partition,
                              .is_personal = association.user != NULL},
               line);
    const char *number =
        association.user ? strchr(slurm_value(arena, line, "UserName"), '(') : NULL;
    return number ? str_until(arena, number + 1, ")") : uid;
}

/* After a QOS's own keys come "physics={MaxJobsPA=...}" for each account that has used it, and
 * "61001={MaxJobsPU=...}" or "alice(61001)={...}" for each user. */
static void add_qos(struct snapshot *snapshot, const char *line, const char *user, const char *uid)
{
    struct arena *arena = snapshot->arena;
    struct limit limit = {.kind.holder = HOLDER_QOS, .name = name_in(arena, line, "QOS")};
    const char *users = strstr(line, "User Limits=");
    add_limits(snapshot, limit, str_until(arena, line, "{"));
    for (const char *open = line; (open = strstr(open, "={")); open++) {
        const char *start = open;
        while (start > line && start[-1] != ' ' && start[-1] != '=')
            start--;
        const char *owner = str_until(arena, start, "(=");
        const bool is_user = users && open > users;
        limit.account = is_user ? NULL : owner;
        if (!is_user || str_eq(owner, user) || str_eq(owner, uid))
            add_limits(snapshot, limit, str_until(arena, open + 2, "}"));
    }
}

bool slurm_parse_limits(struct snapshot *snapshot, const struct fetch *fetch, const char *output,
                        const char *separator)
{
    (void)separator;
    if (!str_after(output, "Current Association Manager state"))
        return false;
    const char *uid = NULL;
    const struct strings lines = str_split(snapshot->arena, output, "\n");
    VEC_EACH (line, &lines) {
        if (str_after(*line, "ClusterName="))
            uid = add_association(snapshot, *line, fetch->key, uid);
        else if (str_after(*line, "QOS="))
            add_qos(snapshot, *line, fetch->key, uid);
    }
    return true;
}

void slurm_start_limits(struct prober *prober, struct fetch *fetch)
{
    const char *users = arena_printf(prober->snapshot->arena, "users=%s", fetch->key);
    const char *const argv[] = {"scontrol",        "-o", "show", "assoc_mgr", users,
                                "flags=assoc,qos", NULL};
    slurm_run(prober, fetch, argv, slurm_parse_limits);
}

bool slurm_parse_grants(struct snapshot *snapshot, const struct fetch *fetch, const char *output,
                        const char *separator)
{
    enum { CLUSTER, ACCOUNT, PARTITION, QOSES, FIELD_COUNT };
    (void)separator; /* sacctmgr takes none, and these names cannot hold a bar */
    struct arena *arena = snapshot->arena;
    const char *values[FIELD_COUNT];
    for (int got; (got = slurm_next_record(arena, &output, "|", values, FIELD_COUNT));) {
        if (got < 0 || !values[ACCOUNT]) {
            snapshot->grants.count = 0;
            return false;
        }
        if (!snapshot->cluster || str_eq(values[CLUSTER], snapshot->cluster))
            *VEC_ADD(arena, &snapshot->grants) =
                (struct association){values[ACCOUNT], fetch->key, values[PARTITION], NULL,
                                     str_split(arena, values[QOSES], ",")};
    }
    return true;
}

void slurm_start_grants(struct prober *prober, struct fetch *fetch)
{
    const char *user = arena_printf(prober->snapshot->arena, "user=%s", fetch->key);
    const char *const argv[] = {
        "sacctmgr", "-n", "-p", "show", "assoc", user, "format=Cluster,Account,Partition,QOS",
        NULL};
    slurm_run(prober, fetch, argv, slurm_parse_grants);
}
