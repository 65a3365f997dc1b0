/* The jobs that the scheduler has now. */
#include "diagnose/checks.h"
#include "diagnose/waiting.h"

bool jobs_select(struct diagnosis *d, struct job_list *jobs)
{
    const char *id = d->inquiry.job;
    if (!diagnosis_need(d, SOURCE_JOBS, NULL))
        return false;
    if (id && !snapshot_job(d->snapshot, id) && !diagnosis_need(d, SOURCE_JOB, id))
        return false;
    VEC_EACH (job, &d->snapshot->jobs)
        if (id ? job_has_id(job, id) : !job->is_foreign)
            *VEC_ADD(d->arena, jobs) = job;
    return true;
}

static void describe(struct diagnosis *d, const struct job *job)
{
    if (job->state == JOB_RUNNING)
        diagnosis_add(d, FINDING_JOB_RUNNING, job,
                      SAY("Job {job} is running on {nodes}.", diagnosis_job(d, job),
                          TEXT("nodes", job->nodes)));
    else
        diagnosis_add(d, FINDING_JOB_ENDED, job,
                      SAY("Job {job} is in state `{state}`.", diagnosis_job(d, job),
                          TEXT("state", job->state_name)));
}

void check_jobs(struct diagnosis *d)
{
    struct job_list jobs = {0};
    if (!jobs_select(d, &jobs))
        return;
    d->job_is_unknown = d->inquiry.job && !jobs.count;

    struct job_list waiting = {0};
    int64_t waiting_count = 0;
    int64_t running_count = 0;
    VEC_EACH (job, &jobs) {
        if ((*job)->state == JOB_WAITING) {
            *VEC_ADD(d->arena, &waiting) = *job;
            waiting_count += job_task_count(*job);
        }
        running_count += (*job)->state == JOB_RUNNING;
    }
    waiting_diagnose(d, &waiting);
    if (d->inquiry.job && jobs.count && !waiting.count)
        describe(d, jobs.items[0]);
    if (!waiting_count && !running_count)
        diagnosis_summarise(d, PROBE_JOBS, SAY("You have no jobs running or waiting."));
    else
        diagnosis_summarise(d, PROBE_JOBS,
                            SAY("Your jobs: {running} running, {waiting} waiting.",
                                NUMBER("running", running_count),
                                NUMBER("waiting", waiting_count)));
}
