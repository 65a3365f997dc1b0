#include "diagnose/history.h"

#include "base/map.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PARENTS = 3 };

/* The tasks of an array leave the controller one by one. */
static bool may_have_ended(const struct job *job, const char *id)
{
    const char *tasks = str_eq(job->family, id) ? strchr(job->id, '_') : NULL;
    int64_t first = 0;
    const char *range = str_after(tasks, "_[");
    if (range && str_scan_number(&range, &first) && job->state == JOB_WAITING)
        return first > 1;
    return tasks || job->state == JOB_ENDED || job->state == JOB_FINISHING;
}

static bool awaits_controller(const struct diagnosis *d)
{
    return diagnosis_awaits(d, SOURCE_JOBS, NULL) ||
           (d->inquiry.job && diagnosis_awaits(d, SOURCE_JOB, d->inquiry.job));
}

/* SOURCE_COUNT if there is nothing to ask, or not yet. */
static enum source source_to_ask(const struct diagnosis *d, const struct job_list *current)
{
    const char *id = d->inquiry.job;
    if (!(d->inquiry.probes & BIT(PROBE_ACCOUNTING)))
        return SOURCE_COUNT;
    if (!id)
        return SOURCE_HISTORY;
    /* The controller has the first word, so that a hung database delays no current job. */
    if (awaits_controller(d))
        return d->snapshot->is_late ? SOURCE_PAST_JOB : SOURCE_COUNT;
    VEC_EACH (job, current) {
        if (may_have_ended(*job, id))
            return str_eq((*job)->id, id) && (*job)->nodes ? SOURCE_STEPS : SOURCE_PAST_JOB;
    }
    return current->count ? SOURCE_COUNT : SOURCE_PAST_JOB;
}

/* The controller's record, with what only accounting knows of the same run. */
static const struct job *joined(struct arena *arena, const struct job *job, const struct job *past)
{
    if (!past || past->state != JOB_ENDED ||
        (job->state != JOB_ENDED && job->state != JOB_FINISHING) ||
        (past->start > 0 && job->nodes && past->start != job->start))
        return job;
    struct job *both = arena_alloc(arena, sizeof *both);
    *both = *job;
    both->outcome = past->outcome;
    both->outcome.exit = job->outcome.exit;
    both->outcome.code_may_lack_128 = false;
    if (job->outcome.ending != ENDING_UNKNOWN)
        both->outcome.ending = job->outcome.ending;
    return both;
}

static void add(struct arena *arena, struct history *history, const struct job *job)
{
    if (job->state == JOB_ENDED || job->outcome.ending != ENDING_UNKNOWN)
        *VEC_ADD(arena, &history->ended) = job;
    if (job->state != JOB_ENDED)
        *VEC_ADD(arena, &history->others) = job;
}

static int latest_first(const void *first, const void *second)
{
    const struct job *a = *(const struct job *const *)first;
    const struct job *b = *(const struct job *const *)second;
    if (a->end != b->end)
        return a->end > b->end ? -1 : 1;
    return strverscmp(b->id, a->id);
}

/* Parents and the other tasks of an array are fetched too, however old they are. */
static bool is_selected(const struct diagnosis *d, const struct job *job)
{
    if (d->inquiry.job)
        return job_has_id(job, d->inquiry.job);
    return !job->is_foreign && job->state == JOB_ENDED && job->end >= d->snapshot->now - DAY;
}

/* squeue shows a waiting task that has a record of its own as part of its array. */
static bool is_folded_in(const struct job_list *current, const struct job *past)
{
    for (size_t i = 0; past->state == JOB_WAITING && i < current->count; i++)
        if (job_has_id(current->items[i], past->id))
            return true;
    return false;
}

struct history history_select(struct diagnosis *d, const struct job_list *current)
{
    struct history history = {0};
    const enum source source = source_to_ask(d, current);
    bool awaits = awaits_controller(d);
    if (source != SOURCE_COUNT) {
        diagnosis_need(d, source, d->inquiry.job);
        const struct fetch *fetch = snapshot_fetch(d->snapshot, source, d->inquiry.job);
        history.is_complete = fetch && fetch->status <= STATUS_OK;
        awaits |= source != SOURCE_STEPS && diagnosis_awaits(d, source, d->inquiry.job);
    }
    history.is_settled = !awaits || d->snapshot->is_late;

    struct map unmatched = {.arena = d->arena};
    VEC_EACH (job, &d->snapshot->accounted)
        if (source != SOURCE_COUNT && is_selected(d, job))
            map_put(&unmatched, job->number)->value = job;
    VEC_EACH (job, current) {
        struct map_entry *entry = map_put(&unmatched, (*job)->number);
        add(d->arena, &history, joined(d->arena, *job, entry->value));
        entry->value = NULL;
    }
    VEC_EACH (entry, &unmatched.entries)
        if (entry->value && !is_folded_in(current, entry->value))
            add(d->arena, &history, entry->value);
    if (history.ended.count)
        qsort(history.ended.items, history.ended.count, sizeof *history.ended.items, latest_first);
    return history;
}

void history_need_parent(struct diagnosis *d, const char *id)
{
    size_t asked = 0;
    VEC_EACH (fetch, &d->snapshot->fetches)
        asked += (*fetch)->source == SOURCE_PAST_JOB;
    VEC_EACH (need, &d->needs)
        asked += need->source == SOURCE_PAST_JOB;
    if (asked < MAX_PARENTS)
        diagnosis_need(d, SOURCE_PAST_JOB, id);
}

void check_accounting(struct diagnosis *d)
{
    /* Of PBS, only the jobs that are not current are asked for. */
    if (d->inquiry.job ||
        (diagnosis_is_pbs(d) && d->inquiry.probes & BIT(PROBE_JOBS) &&
         !snapshot_has(d->snapshot, SOURCE_JOBS)) ||
        !diagnosis_need(d, SOURCE_HISTORY, NULL))
        return;
    int64_t count = 0;
    VEC_EACH (job, &d->snapshot->accounted)
        if (is_selected(d, job) && !job_is_later_part(job))
            count += job_task_count(job);
    diagnosis_summarise(d, PROBE_ACCOUNTING,
                        count ? SAY_COUNT("{count} job of yours ended in the last day.",
                                          "{count} jobs of yours ended in the last day.", count)
                              : SAY("No job of yours ended in the last day."));
    if (d->snapshot->pbs.has_unread_history)
        diagnosis_summarise(d, PROBE_ACCOUNTING,
                            SAY("Only the latest of your ended jobs were checked."));
}
