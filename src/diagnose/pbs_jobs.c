/* The user's PBS jobs, or the one that was asked about, each handed to the file for its state. */
#include "diagnose/pbs.h"

#include "diagnose/running.h"

#include <stdlib.h>
#include <string.h>

static enum status status_of(const struct diagnosis *d, enum source source, const char *key)
{
    const struct fetch *fetch = snapshot_fetch(d->snapshot, source, key);
    return fetch ? fetch->status : STATUS_UNASKED;
}

static void add_past(struct diagnosis *d, struct job_list *jobs)
{
    const char *id = d->inquiry.job;
    struct map current = {.arena = d->arena};
    VEC_EACH (job, jobs)
        map_put(&current, (*job)->id)->value = d;
    VEC_EACH (job, &d->snapshot->accounted) {
        const bool is_recent = !job->is_foreign && job->end >= d->snapshot->now - DAY;
        if ((id ? job_has_id(job, id) : is_recent) && !map_get(&current, job->id))
            *VEC_ADD(d->arena, jobs) = job;
    }
}

static void say_forgotten(struct diagnosis *d, const char *id)
{
    struct finding *finding = diagnosis_add(
        d, FINDING_JOB_HISTORY_OFF, NULL,
        SAY("No job {job} that you may see is waiting or running, and this PBS server keeps no "
            "history of jobs that have ended.",
            TEXT("job", id)));
    finding->job = id;
    finding->evidence = "PBS is not configured to maintain job history";
    diagnosis_say(d, finding,
                  SAY("If the id is right, read the job's output and error files. Staff can look "
                      "it up with `tracejob`."));
}

/* PBS does not know array 7[] as 7, but people call it that. */
static void select_as_array(struct diagnosis *d, struct job_list *jobs)
{
    const char *given = d->inquiry.job;
    d->inquiry.job = arena_printf(d->arena, "%s[]", str_until(d->arena, given, "."));
    if (jobs_select(d, jobs) && !jobs->count && diagnosis_need(d, SOURCE_PAST_JOB, d->inquiry.job))
        add_past(d, jobs);
    d->job_is_unknown &= !jobs->count;
    d->inquiry.job = jobs->count ? d->inquiry.job : given;
}

/* Where history is off, -x hides even a running job, so it is the second thing to try. */
static void select_past_job(struct diagnosis *d, struct job_list *jobs)
{
    const char *id = d->inquiry.job;
    diagnosis_need(d, SOURCE_PAST_JOB, id);
    add_past(d, jobs);
    const enum status status = status_of(d, SOURCE_PAST_JOB, id);
    d->job_is_unknown = !jobs->count && status == STATUS_OK;
    if (!jobs->count && (status == STATUS_OK || status == STATUS_UNAVAILABLE) && !strchr(id, '['))
        select_as_array(d, jobs);
    if (!jobs->count && status == STATUS_UNAVAILABLE)
        say_forgotten(d, id);
}

/* Only its subjobs tell how an array fares, so this is for when they did not come. */
static void explain_bare_array(struct diagnosis *d, const struct job *job)
{
    const bool has_failed = job->outcome.ending == ENDING_FAILED;
    struct finding *finding =
        has_failed
            ? diagnosis_add(
                  d, FINDING_JOB_FAILED, job,
                  SAY("At least one subjob of array {job} failed.", diagnosis_job(d, job)))
            : diagnosis_add(
                  d, job->state == JOB_RUNNING ? FINDING_JOB_RUNNING : FINDING_JOB_STATE_UNKNOWN,
                  job,
                  job->state == JOB_RUNNING ? SAY("Array {job} has begun.", diagnosis_job(d, job))
                                            : SAY("Array {job} has ended.", diagnosis_job(d, job)));
    finding->evidence = job->reason;
    diagnosis_fix(d, finding, SAY("Its subjobs were not checked. To list them:"),
                  arena_printf(d->arena, "qstat %s %s", job->state == JOB_ENDED ? "-xt" : "-t",
                               str_shell_word(d->arena, job->id)));
}

static int latest_first(const void *first, const void *second)
{
    const struct job *const *a = first;
    const struct job *const *b = second;
    return (*a)->end == (*b)->end ? strverscmp((*b)->id, (*a)->id) : (*a)->end > (*b)->end ? -1 : 1;
}

static void diagnose_all(struct diagnosis *d, const struct job_list *jobs, bool is_settled)
{
    struct job_list waiting = {0};
    struct job_list ended = {0};
    struct job_list others = {0};
    const struct job_list rest = pbs_diagnose_output(d, jobs);
    VEC_EACH (item, &rest) {
        const struct job *job = *item;
        const enum ending ending = job->outcome.ending;
        if (job->state == JOB_WAITING)
            *VEC_ADD(d->arena, &waiting) = job;
        else if (strstr(job->id, "[]") && ending != ENDING_CANCELLED)
            explain_bare_array(d, job);
        else if (job->state == JOB_ENDED || ending > ENDING_COMPLETED)
            *VEC_ADD(d->arena, &ended) = job;
        else
            *VEC_ADD(d->arena, &others) = job;
    }
    if (ended.count)
        qsort(ended.items, ended.count, sizeof *ended.items, latest_first);
    pbs_diagnose_waiting(d, &waiting);
    running_diagnose(d, &others);
    ended_diagnose(d, &ended, is_settled);
}

void pbs_check_jobs(struct diagnosis *d)
{
    struct job_list jobs = {0};
    const bool has_current = jobs_select(d, &jobs);
    const bool wants_past = d->inquiry.probes & BIT(PROBE_ACCOUNTING);
    if (!has_current)
        return;
    jobs_summarise(d, &jobs);
    if (d->snapshot->pbs.has_unread_jobs) {
        d->partly_checked |= BIT(PROBE_JOBS);
        diagnosis_summarise(d, PROBE_JOBS,
                            SAY("You have many jobs, and only the oldest {number} were checked.",
                                NUMBER("number", (int64_t)jobs.count)));
    }
    if (wants_past && d->inquiry.job && !jobs.count)
        select_past_job(d, &jobs);
    else if (wants_past && !d->inquiry.job && diagnosis_need(d, SOURCE_HISTORY, NULL))
        add_past(d, &jobs);
    diagnose_all(d, &jobs, !diagnosis_awaits(d, SOURCE_HISTORY, NULL));
}
