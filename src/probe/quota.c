/* Runs a volume's quota tool: first for the user and, if it replies, for a few of their groups. */
#include "probe/quota.h"

#include <grp.h>
#include <pwd.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { OUTPUT_LIMIT = 256 * 1024, MAX_GROUPS_ASKED = 4, MAX_GROUPS = 65536, MAX_QUOTAS = 256 };

enum { SHORT_REPLY_LINES = 3 };

static const struct {
    quota_ask_fn *ask;
    quota_ask_group_fn *ask_group;
} tools[TOOL_COUNT] = {
    [TOOL_LINUX] = {quota_ask_linux, NULL},
    [TOOL_LUSTRE] = {quota_ask_lustre, quota_ask_lustre_group},
    [TOOL_GPFS] = {quota_ask_gpfs, quota_ask_gpfs_group},
    [TOOL_BEEGFS] = {quota_ask_beegfs, quota_ask_beegfs_group},
    [TOOL_CEPH] = {quota_ask_ceph, NULL},
    [TOOL_ZFS] = {quota_ask_zfs, quota_ask_zfs_group},
};

/* How the tools say that a file system keeps no quota of the kind asked for. */
static const char *const no_quota_words[] = {
    "has no quota enabled",
    "Quota not enabled",
    "quotas are not enabled",
    "No quota enabled file system",
    "quotactl error: Operation not supported",
    "): none\n",
};

int64_t quota_limit(int64_t amount)
{
    return amount == 0 ? UNLIMITED : amount;
}

struct strings quota_fields(struct arena *arena, const char *line, char separator)
{
    struct strings fields = {0};
    for (const char *end;; line = end + 1) {
        end = strchrnul(line, separator);
        strings_add(arena, &fields, arena_copy(arena, line, (size_t)(end - line)));
        if (!*end)
            return fields;
    }
}

/* The folder's group if the user is in it, then the user's primary group, then the others. */
static int print_groups(const void *argument)
{
    const struct quota_query *query = argument;
    const struct snapshot *snapshot = query->prober->snapshot;
    gid_t *ids = arena_array(snapshot->arena, MAX_GROUPS + 2, sizeof *ids);
    int count = MAX_GROUPS;
    if (snapshot->is_for_other) {
        const struct passwd *account = getpwnam(snapshot->user);
        if (!account || getgrouplist(snapshot->user, account->pw_gid, ids + 2, &count) < 0)
            return 1;
        ids[1] = account->pw_gid;
    } else {
        count = getgroups(MAX_GROUPS, ids + 2);
        ids[1] = getgid();
    }
    ids[0] = ids[1];
    for (int i = 2; i < count + 2; i++)
        if (ids[i] == query->volume->group)
            ids[0] = ids[i];
    struct strings names = {0};
    for (int i = 0; i < count + 2 && names.count < MAX_GROUPS_ASKED; i++) {
        const struct group *group = getgrgid(ids[i]);
        strings_add_new(snapshot->arena, &names,
                        group ? arena_strdup(snapshot->arena, group->gr_name)
                              : arena_printf(snapshot->arena, "%u", ids[i]));
    }
    puts(strings_join(snapshot->arena, &names, "\n"));
    return 0;
}

static void ask_groups(struct quota_query *query, const char *output)
{
    const struct strings names = str_split(query->prober->snapshot->arena, output, "\n");
    VEC_EACH (name, &names)
        tools[query->volume->tool].ask_group(query, *name);
}

/* A site's wrapper may ignore its arguments and report on whoever runs it. */
static bool is_about_the_user(const struct quota_call *call, const struct quota *quota)
{
    return !call->query->prober->snapshot->is_for_other || quota->owner == OWNER_FOLDER ||
           (quota->owner == call->owner && str_eq(quota->name, call->name));
}

/* Gives how many it kept. */
static size_t keep(const struct quota_call *call, const struct quotas *found)
{
    struct snapshot *snapshot = call->query->prober->snapshot;
    size_t kept = 0;
    VEC_EACH (parsed, found) {
        struct quota quota = *parsed;
        quota.pattern = call->query->volume->pattern;
        if ((call->adjust && !call->adjust(call, found, &quota)) ||
            !is_about_the_user(call, &quota))
            continue;
        *VEC_ADD(snapshot->arena, &snapshot->storage.quotas) = quota;
        kept++;
    }
    return kept;
}

static bool says_no_quota(const char *text)
{
    for (size_t i = 0; i < COUNT_OF(no_quota_words); i++)
        if (strstr(text, no_quota_words[i]))
            return true;
    return false;
}

/* By what the tool wrote: `quota` exits 1 over quota, and `mmlsquota` 0 after an error. */
static enum status read_reply(const struct quota_call *call, struct task *task)
{
    const struct snapshot *snapshot = call->query->prober->snapshot;
    const char *out = buf_text(&task->out);
    const char *err = buf_text(&task->err);
    struct quotas found = {0};
    const bool is_understood = strlen(out) == task->out.length &&
                               call->parse(snapshot, out, &found) && found.count <= MAX_QUOTAS;
    if (is_understood && found.count)
        return keep(call, &found) && !found.items[0].gauges[METRIC_SPACE].is_partial
                   ? STATUS_OK
                   : STATUS_FAILED;
    /* Of standard output, only a short reply is taken for such a statement. */
    const bool is_short = str_split(snapshot->arena, out, "\n").count <= SHORT_REPLY_LINES;
    if (says_no_quota(err) || ((is_short || !call->is_main) && says_no_quota(out)))
        return STATUS_OK;
    return !*err && (is_understood || !*out) ? STATUS_UNAVAILABLE : STATUS_FAILED;
}

static const char *complaint_of(struct task *task)
{
    struct buf *said = task->err.length || task->exit_status == 0 ? &task->err : &task->out;
    const struct strings lines = str_split(said->arena, buf_text(said), "\n");
    return task->outcome == RUN_EXITED && lines.count ? lines.items[lines.count - 1] : NULL;
}

static void done(struct task *task)
{
    const struct quota_call *call = task->context;
    struct quota_query *query = call->query;
    struct fetch outcome = {0};
    probe_settle(&outcome, task);
    if (call->parse && task->outcome == RUN_EXITED)
        outcome.status = read_reply(call, task);
    else if (call->then && outcome.status == STATUS_OK)
        call->then(query, buf_text(&task->out));

    if (call->is_main && outcome.status == STATUS_FAILED)
        query->fetch->detail = complaint_of(task);
    if ((call->is_main || outcome.status == STATUS_TIMEOUT) && outcome.status > query->status)
        query->status = outcome.status;
    if (!call->is_main && call->parse && outcome.status > STATUS_OK)
        query->volume->has_unread_quota = true;
    if (call->is_main && call->owner == OWNER_USER && task->outcome == RUN_EXITED &&
        outcome.status != STATUS_FAILED && tools[query->volume->tool].ask_group)
        quota_run(&(struct quota_call){.query = query, .call = print_groups, .then = ask_groups});
    if (--query->running == 0)
        query->fetch->status = query->status;
}

void quota_run(const struct quota_call *call)
{
    struct runner runner = call->query->prober->runner;
    struct quota_call *kept = arena_alloc(runner.arena, sizeof *kept);
    *kept = *call;
    kept->argv = NULL;
    call->query->running++;
    if (call->folder)
        runner.search_path = arena_printf(runner.arena, "%s:%s", runner.search_path, call->folder);
    runner_start(&runner, &(struct task){.argv = call->argv,
                                         .call = call->call,
                                         .argument = call->query,
                                         .output_limit = OUTPUT_LIMIT,
                                         .done = done,
                                         .context = kept});
    call->query->prober->runner.tasks = runner.tasks;
}

void quota_start(struct prober *prober, struct fetch *fetch)
{
    struct snapshot *snapshot = prober->snapshot;
    struct volume *volume = storage_volume(&snapshot->storage, fetch->key);
    if (!volume || !volume->mount || !snapshot->user || !tools[volume->tool].ask) {
        fetch->status = STATUS_UNAVAILABLE;
        return;
    }
    struct quota_query *query = arena_alloc(snapshot->arena, sizeof *query);
    *query = (struct quota_query){prober, fetch, volume, 0, STATUS_UNAVAILABLE};
    tools[volume->tool].ask(query);
}
