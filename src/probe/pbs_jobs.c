/* The user's jobs: qselect gives their ids, and one qstat describes them. */
#include "probe/pbs.h"

#include "base/map.h"

#include <string.h>

/* qstat asks the server once for each id. */
enum { MAX_CURRENT = 1000, MAX_PAST = 200 };

static bool is_past(const struct fetch *fetch)
{
    return fetch->source == SOURCE_HISTORY || fetch->source == SOURCE_PAST_JOB;
}

static bool lacks_history(const struct pbs_call *call, struct task *task)
{
    if (!pbs_complained(task, "not configured to maintain job history"))
        return false;
    call->fetch->status = STATUS_UNAVAILABLE;
    return true;
}

/* An array is its parent until it begins, and its subjobs from then on. */
static void add_array_aware(struct snapshot *snapshot, const struct fetch *fetch,
                            const struct jobs *read)
{
    struct jobs *jobs = is_past(fetch) ? &snapshot->accounted : &snapshot->jobs;
    struct map known = {.arena = snapshot->arena};
    VEC_EACH (job, jobs)
        map_put(&known, job->id);
    const struct job *parent = NULL;
    for (size_t i = 0; i < read->count; i++) {
        struct job job = read->items[i];
        const bool is_child = parent && str_eq(job.family, parent->id);
        if (!is_child && i + 1 < read->count && str_eq(read->items[i + 1].family, job.id)) {
            parent = &read->items[i];
            if (job.state != JOB_WAITING)
                continue;
        }
        if (is_child && parent->state == JOB_WAITING && job.state == JOB_WAITING)
            continue;
        if (is_child && str_eq(job.state_name, "Q") && job.cause == WAIT_NOT_EXAMINED)
            job.cause = WAIT_PRIORITY;
        job.is_foreign = !str_eq(job.user, snapshot->user);
        const size_t before = known.entries.count;
        map_put(&known, job.id);
        if (known.entries.count > before)
            *VEC_ADD(snapshot->arena, jobs) = job;
    }
}

static void add_jobs(const struct pbs_call *call, struct task *task)
{
    struct snapshot *snapshot = call->prober->snapshot;
    if (task->outcome != RUN_EXITED || lacks_history(call, task))
        return;
    const struct pbs_records records =
        pbs_read_records(snapshot->arena, buf_text(&task->out), "Job Id: ");
    struct jobs read = {0};
    VEC_EACH (record, &records)
        if (pbs_id_is_valid(record->name) && pbs_value(record, "job_state"))
            *VEC_ADD(snapshot->arena, &read) = pbs_read_job(snapshot->arena, record);
    add_array_aware(snapshot, call->fetch, &read);
    /* A job may end between the two commands. */
    if (pbs_complained(task, "Unknown Job Id") || pbs_complained(task, "Job has finished"))
        call->fetch->status = STATUS_OK;
    else if (read.count < records.count || (!read.count && task->out.length))
        call->fetch->status = STATUS_FAILED;
}

static void describe(struct prober *prober, struct fetch *fetch, const char *const *ids,
                     size_t count)
{
    static const char *const command[] = {"qstat", "-f", "-w", NULL};
    struct arena *arena = prober->snapshot->arena;
    struct strings argv = strings_of(arena, command);
    if (is_past(fetch))
        strings_add(arena, &argv, "-x");
    for (size_t i = 0; i < count; i++)
        if (strchr(ids[i], '['))
            strings_add_new(arena, &argv, "-t");
    for (size_t i = 0; i < count; i++)
        strings_add(arena, &argv, ids[i]);
    pbs_run(&(struct pbs_call){prober, fetch, argv, add_jobs});
}

void pbs_start_job(struct prober *prober, struct fetch *fetch)
{
    if (pbs_id_is_valid(fetch->key))
        describe(prober, fetch, &fetch->key, 1);
    else
        fetch->status = STATUS_OK;
}

/* The first word of each line. A table cuts a long server name, and marks that with a star. */
static struct strings listed_ids(struct arena *arena, const char *output, bool is_table)
{
    struct strings ids = {0};
    const struct strings lines = str_split(arena, output, "\n");
    VEC_EACH (line, &lines) {
        const char *id = str_until(arena, *line, is_table ? " ." : "@");
        if (pbs_id_is_valid(id))
            strings_add(arena, &ids, id);
    }
    return ids;
}

static void describe_listed(const struct pbs_call *call, struct task *task);

static void list(struct prober *prober, struct fetch *fetch, const char *program)
{
    struct arena *arena = prober->snapshot->arena;
    struct strings argv = {0};
    strings_add(arena, &argv, program);
    if (is_past(fetch))
        strings_add(arena, &argv, "-x");
    strings_add(arena, &argv, "-u");
    strings_add(arena, &argv, prober->snapshot->user);
    pbs_run(&(struct pbs_call){prober, fetch, argv, describe_listed});
}

/* The latest of them that have ended, and arrays, whose subjobs end one by one. */
static void describe_past(const struct pbs_call *call, const struct strings *ids)
{
    struct snapshot *snapshot = call->prober->snapshot;
    struct map current = {.arena = snapshot->arena};
    VEC_EACH (job, &snapshot->jobs)
        map_put(&current, job->number)->value = job;
    struct strings past = {0};
    VEC_EACH (id, ids)
        if (!map_get(&current, str_until(snapshot->arena, *id, ".")))
            strings_add(snapshot->arena, &past, *id);
    const size_t skipped = past.count > MAX_PAST ? past.count - MAX_PAST : 0;
    snapshot->pbs.has_unread_history = skipped > 0;
    if (past.count)
        describe(call->prober, call->fetch, past.items + skipped, past.count - skipped);
}

static void describe_listed(const struct pbs_call *call, struct task *task)
{
    struct snapshot *snapshot = call->prober->snapshot;
    struct fetch *fetch = call->fetch;
    const bool is_table = str_eq(call->argv.items[0], "qstat");
    if (lacks_history(call, task))
        return;
    if (fetch->status != STATUS_OK) {
        if (!is_table)
            list(call->prober, fetch, "qstat");
        return;
    }
    const struct strings ids = listed_ids(snapshot->arena, buf_text(&task->out), is_table);
    if (!ids.count && *str_trim(snapshot->arena, buf_text(&task->out))) {
        fetch->status = STATUS_FAILED;
    } else if (is_past(fetch)) {
        describe_past(call, &ids);
    } else if (ids.count) {
        snapshot->pbs.has_unread_jobs = ids.count > MAX_CURRENT;
        describe(call->prober, fetch, ids.items, ids.count > MAX_CURRENT ? MAX_CURRENT : ids.count);
    }
}

void pbs_start_jobs(struct prober *prober, struct fetch *fetch)
{
    if (prober->snapshot->user)
        list(prober, fetch, "qselect");
    else
        fetch->status = STATUS_FAILED;
}
