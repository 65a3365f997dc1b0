#include "diagnose/running.h"

#include "diagnose/job_group.h"

#define STUCK_AFTER (10 * MINUTE)

enum { MAX_NAMED_PARTS = 4 };

static enum finding_kind kind_of(const struct diagnosis *d, const struct job *job)
{
    if (job->is_from_accounting || job->state == JOB_UNKNOWN)
        return FINDING_JOB_STATE_UNKNOWN;
    if (job->state == JOB_RUNNING)
        return FINDING_JOB_RUNNING;
    if (job->state == JOB_SUSPENDED)
        return FINDING_JOB_SUSPENDED;
    /* Copying a burst buffer out may rightly take long. */
    if (str_eq(job->state_name, "COMPLETING") && job->end > 0 &&
        d->snapshot->now - job->end > STUCK_AFTER)
        return FINDING_JOB_STUCK_COMPLETING;
    return job->state == JOB_FINISHING ? FINDING_JOB_COMPLETING : FINDING_KIND_COUNT;
}

/* A held job's own finding says that it was requeued. */
static bool was_requeued(const struct job *job)
{
    return job->restarts > 0 && job->cause != WAIT_HELD_REQUEUED && job->cause != WAIT_HELD_FAILURE;
}

static struct finding *say_running(struct diagnosis *d, const struct job *job,
                                   const struct job_list *group)
{
    struct finding *finding = diagnosis_add(
        d, FINDING_JOB_RUNNING, job,
        SAY("Job {job} is running on {nodes}.", diagnosis_job(d, job), TEXT("nodes", job->nodes)));
    size_t named = 0;
    VEC_EACH (part, group)
        if (job_is_later_part(*part) && *part != job && str_eq((*part)->family, job->family) &&
            named++ < MAX_NAMED_PARTS)
            diagnosis_say(d, finding,
                          SAY("Its part {part} is running on {nodes}.", TEXT("part", (*part)->id),
                              TEXT("nodes", (*part)->nodes)));
    if (job->elapsed >= 0 && job->time_limit > 0 && job->time_limit != UNLIMITED)
        diagnosis_say(d, finding,
                      SAY("Time: {used} of {limit}.", DURATION("used", job->elapsed),
                          DURATION("limit", job->time_limit)));
    if (job_is_session(job))
        diagnosis_say(d, finding, SAY("It is an interactive session: cancelling the job ends it."));
    else if (str_eq(d->inquiry.answer, finding_type(FINDING_JOB_EFFICIENCY)->answer))
        diagnosis_say(d, finding, SAY("Its use of memory and CPUs is known once it has ended."));
    return finding;
}

static struct finding *say_state(struct diagnosis *d, enum finding_kind kind, const struct job *job)
{
    const struct value name = diagnosis_job(d, job);
    const struct value state = TEXT("state", job->state_name);
    switch (kind) {
    case FINDING_JOB_SUSPENDED:
        return diagnosis_add(d, kind, job,
                             SAY("Job {job} is paused, usually by staff or for a job with higher "
                                 "priority. When it is resumed, it goes on from where it was.",
                                 name));
    case FINDING_JOB_REQUEUED:
        return diagnosis_add(d, kind, job,
                             SAY("Job {job} was put back in the queue, as happens after preemption "
                                 "or a node failure. Its script starts again from the beginning.",
                                 name));
    case FINDING_JOB_COMPLETING:
        return diagnosis_add(d, kind, job,
                             SAY("Job {job} has stopped, and its nodes are being cleaned up. That "
                                 "usually takes less than a minute.",
                                 name));
    case FINDING_JOB_STUCK_COMPLETING:
        return diagnosis_add(d, kind, job,
                             SAY("Job {job} stopped {time} ago and is still being cleaned up. Only "
                                 "staff can clear it; cancelling it again does not help.",
                                 name, DURATION("time", d->snapshot->now - job->end)));
    default:
        return diagnosis_add(d, kind, job,
                             job->is_from_accounting
                                 ? SAY("Accounting last saw job {job} in state `{state}`, but the "
                                       "scheduler has not confirmed that.",
                                       name, state)
                                 : SAY("Job {job} is in state `{state}`.", name, state));
    }
}

static void explain(struct diagnosis *d, enum finding_kind kind, const struct job_list *group)
{
    const struct job *job = job_group_face(d, group->items[0]);
    struct finding *finding =
        kind == FINDING_JOB_RUNNING ? say_running(d, job, group) : say_state(d, kind, job);
    finding->evidence = job->state_name;
    if (kind == FINDING_JOB_STUCK_COMPLETING)
        diagnosis_refer_to_staff(d, finding);
    if (job->is_foreign)
        diagnosis_say(d, finding, SAY("It belongs to {user}.", TEXT("user", job->user)));
    if (job_group_count(group) > 1 && group->count > 1)
        diagnosis_say(d, finding,
                      SAY_COUNT("In all, {count} job is in this state: {ids}.",
                                "In all, {count} jobs are in this state: {ids}.",
                                job_group_count(group), job_group_ids(d->arena, group)));
}

void running_diagnose(struct diagnosis *d, const struct job_list *jobs)
{
    struct job_list groups[FINDING_KIND_COUNT + 1] = {{0}};
    VEC_EACH (job, jobs) {
        struct job_list *group = &groups[kind_of(d, *job)];
        *VEC_ADD(d->arena, group) = *job;
        if (was_requeued(*job))
            *VEC_ADD(d->arena, &groups[FINDING_JOB_REQUEUED]) = *job;
    }
    for (enum finding_kind kind = 0; kind < FINDING_KIND_COUNT; kind++)
        if (groups[kind].count)
            explain(d, kind, &groups[kind]);
}
