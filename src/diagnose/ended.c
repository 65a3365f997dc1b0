/* Chooses the jobs to follow up, and groups all of them by cause. */
#include "diagnose/ended.h"

#include "base/buf.h"
#include "base/map.h"
#include "diagnose/job_group.h"
#include "diagnose/pbs.h"

enum {
    MAX_FOLLOWED = 3,
    MAX_FINDINGS_OF_A_KIND = 3,
    MAX_TASKS_MEASURED = 200, /* of a larger array, the steps of single tasks are fetched */
};

struct ends {
    struct end *items;
    size_t count;
};

/* sample-1 and sample-2 are runs of one thing. */
static const char *without_digits(struct arena *arena, const char *name)
{
    struct buf stem = {.arena = arena};
    for (; name && *name; name++)
        buf_add(&stem, name, *name < '0' || *name > '9');
    return buf_text(&stem);
}

static const char *cause_key(struct arena *arena, const struct end *end)
{
    const struct job *job = end->job;
    const char *code = finding_type(end->kind)->code;
    if (job->outcome.pbs_code)
        return arena_printf(arena, "%s %lld", code, (long long)job->outcome.pbs_code);
    if (end->kind == FINDING_JOB_FAILED || end->kind == FINDING_JOB_HIDDEN_ERROR)
        return arena_printf(arena, "%s %lld %s", code, (long long)job->outcome.exit.code,
                            without_digits(arena, job->name));
    if (end->kind == FINDING_JOB_SIGNAL)
        return arena_printf(arena, "%s %lld", code, (long long)ended_signal(job));
    if (end->kind == FINDING_JOB_CANCELLED_BY_OTHER && job->outcome.canceller)
        return arena_printf(arena, "%s %s", code, job->outcome.canceller);
    return code;
}

static bool is_wanted(const struct diagnosis *d, const struct end *end)
{
    return d->inquiry.job || diagnosis_wants(d, end->kind) ||
           (end->kind == FINDING_JOB_COMPLETED && diagnosis_wants(d, FINDING_JOB_EFFICIENCY));
}

/* Lower is sooner: the latest job, one of each failure, one of each array, then any. */
enum rank { RANK_LATEST, RANK_NEW_FAILURE, RANK_NEW_FAMILY, RANK_OTHER, RANK_UNWANTED, RANK_NEVER };

static enum rank rank_of(const struct diagnosis *d, const struct end *end, struct map *seen)
{
    if (!end->job->nodes || (job_is_later_part(end->job) && !d->inquiry.job))
        return RANK_NEVER;
    if (job_is_later_part(end->job) || !is_wanted(d, end))
        return RANK_UNWANTED;
    const size_t before = seen->entries.count;
    map_put(seen, end->status);
    const bool is_new_status = seen->entries.count > before;
    map_put(seen, end->job->family);
    if (!before)
        return RANK_LATEST;
    if (is_new_status && finding_type(end->kind)->severity != SEVERITY_INFO)
        return RANK_NEW_FAILURE;
    return seen->entries.count > before + is_new_status ? RANK_NEW_FAMILY : RANK_OTHER;
}

/* A job that was chosen in an earlier round stays chosen, so that the limit holds over all. */
static void choose_followed(struct diagnosis *d, struct ends *ends, bool is_settled)
{
    struct map seen = {.arena = d->arena};
    enum rank *ranks = arena_array(d->arena, ends->count, sizeof *ranks);
    size_t followed = 0;
    for (size_t i = 0; i < ends->count; i++) {
        struct end *end = &ends->items[i];
        ranks[i] = rank_of(d, end, &seen);
        end->is_followed = snapshot_fetch(d->snapshot, SOURCE_LOG, end->job->number) != NULL;
        followed += end->is_followed;
    }
    for (enum rank rank = 0; rank < RANK_NEVER && is_settled; rank++) {
        for (size_t i = 0; i < ends->count && followed < MAX_FOLLOWED; i++) {
            if (ranks[i] == rank && !ends->items[i].is_followed) {
                ends->items[i].is_followed = true;
                followed++;
            }
        }
    }
}

static void follow(struct diagnosis *d, struct end *end, const struct job_list *jobs)
{
    const struct job *job = end->job;
    size_t relatives = 0;
    VEC_EACH (other, jobs)
        relatives += str_eq((*other)->family, job->family);
    const bool is_whole = relatives > 1 && relatives <= MAX_TASKS_MEASURED;
    const struct fetch *history = snapshot_fetch(d->snapshot, SOURCE_HISTORY, NULL);
    if (!job->outcome.is_measured && !diagnosis_is_pbs(d) &&
        (!history || history->status == STATUS_OK))
        diagnosis_need(d, SOURCE_STEPS, is_whole ? job->family : job->id);
    diagnosis_need(d, SOURCE_LOG, job->number);
    ended_read_log(d, end);
    end->kind = ended_verdict(end);
}

/* The tasks of an array that failed alike are taken to have the cause that one's log shows. */
static void share_verdict(struct ends *ends, const struct end *known)
{
    VEC_EACH (end, ends)
        if (!end->is_followed && end->job->outcome.ending != ENDING_COMPLETED &&
            str_eq(end->job->family, known->job->family) && str_eq(end->status, known->status))
            end->kind = known->kind;
}

/* The later parts of a heterogeneous job end with the first, unless they have trouble of their own.
 */
static bool only_echoes(const struct ends *ends, const struct end *part)
{
    if (!job_is_later_part(part->job))
        return false;
    VEC_EACH (end, ends)
        if (str_eq(end->job->family, part->job->family) && !job_is_later_part(end->job))
            return str_eq(end->status, part->status) || end->kind == part->kind ||
                   (part->kind != FINDING_JOB_OUT_OF_MEMORY &&
                    part->kind != FINDING_JOB_NODE_FAILURE && part->kind != FINDING_JOB_TIME_LIMIT);
    return false;
}

struct cause {
    struct story story;
    struct job_list unexplained; /* of the same kind, beyond the findings that there is room for */
};

static struct map group_by_cause(struct diagnosis *d, const struct ends *ends)
{
    struct map causes = {.arena = d->arena};
    size_t counts[FINDING_KIND_COUNT] = {0};
    struct cause *latest[FINDING_KIND_COUNT] = {0};
    VEC_EACH (end, ends) {
        if (only_echoes(ends, end))
            continue;
        const char *key = cause_key(d->arena, end);
        struct cause *cause = map_get(&causes, key);
        if (!cause && counts[end->kind] == MAX_FINDINGS_OF_A_KIND) {
            *VEC_ADD(d->arena, &latest[end->kind]->unexplained) = end->job;
            continue;
        }
        if (!cause) {
            cause = latest[end->kind] = arena_alloc(d->arena, sizeof *cause);
            map_put(&causes, key)->value = cause;
            counts[end->kind]++;
        }
        if (!cause->story.end || (end->is_followed && !cause->story.end->is_followed))
            cause->story.end = end;
        *VEC_ADD(d->arena, &cause->story.group) = end->job;
    }
    return causes;
}

static void tell(struct diagnosis *d, struct cause *cause)
{
    struct story *story = &cause->story;
    const struct job *job = story->end->job;
    story->d = d;
    story->job = job;
    story->name = diagnosis_job(d, job_group_face(d, job));
    if (!diagnosis_is_pbs(d) || !pbs_explain_ending(story))
        ended_explain(story);
    ended_cite_log(story);
    if (job->is_foreign)
        ended_say(story, SAY("It belongs to {user}.", TEXT("user", job->user)));
    const int64_t count = job_group_count(&story->group);
    if (count > 1)
        ended_say(story, SAY_COUNT("In all, {count} job ended with this status: {ids}.",
                                   "In all, {count} jobs ended with this status: {ids}.", count,
                                   job_group_ids(d->arena, &story->group)));
    if (cause->unexplained.count)
        ended_say(story, SAY_COUNT("{count} more job ended badly in another way: {ids}.",
                                   "{count} more jobs ended badly in other ways: {ids}.",
                                   job_group_count(&cause->unexplained),
                                   job_group_ids(d->arena, &cause->unexplained)));
}

void ended_diagnose(struct diagnosis *d, const struct job_list *jobs, bool is_settled)
{
    if (!(d->inquiry.probes & BIT(PROBE_ACCOUNTING)))
        return;
    struct ends ends = {0};
    VEC_EACH (job, jobs) {
        struct end *end = VEC_ADD(d->arena, &ends);
        end->job = *job;
        end->kind = ended_verdict(end);
        end->status = cause_key(d->arena, end);
    }
    choose_followed(d, &ends, is_settled);
    struct strings measured = {0};
    VEC_EACH (end, &ends) {
        if (!end->is_followed)
            continue;
        follow(d, end, jobs);
        share_verdict(&ends, end);
        const char *whole = job_task_index(end->job) ? end->job->family : end->job->id;
        if (!strings_has(&measured, whole) && !diagnosis_is_pbs(d))
            ended_efficiency(d, end, jobs);
        strings_add(d->arena, &measured, whole);
    }
    const struct map causes = group_by_cause(d, &ends);
    VEC_EACH (entry, &causes.entries)
        tell(d, entry->value);
}
