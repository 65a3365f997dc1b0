/* The user's jobs, or the one that was asked about, each handed to the file for its state. */
#include "diagnose/checks.h"
#include "diagnose/ended.h"
#include "diagnose/history.h"
#include "diagnose/pbs.h"
#include "diagnose/running.h"
#include "diagnose/waiting.h"

bool jobs_select(struct diagnosis *d, struct job_list *jobs)
{
    const char *id = d->inquiry.job;
    /* PBS is asked for each job in turn, so one job is not worth the whole list. */
    if (!(id && diagnosis_is_pbs(d)) && !diagnosis_need(d, SOURCE_JOBS, NULL))
        return false;
    if (id && !snapshot_current_job(d->snapshot, id) && !diagnosis_need(d, SOURCE_JOB, id))
        return false;
    VEC_EACH (job, &d->snapshot->jobs)
        if (id ? job_has_id(job, id) : !job->is_foreign)
            *VEC_ADD(d->arena, jobs) = job;
    return true;
}

void jobs_summarise(struct diagnosis *d, const struct job_list *jobs)
{
    int64_t waiting_count = 0;
    int64_t running_count = 0;
    VEC_EACH (job, jobs) {
        waiting_count += (*job)->state == JOB_WAITING ? job_task_count(*job) : 0;
        running_count += (*job)->state == JOB_RUNNING && !job_is_later_part(*job);
    }
    if (!waiting_count && !running_count)
        diagnosis_summarise(d, PROBE_JOBS, SAY("You have no jobs running or waiting."));
    else
        diagnosis_summarise(d, PROBE_JOBS,
                            SAY("Your jobs: {running} running, {waiting} waiting.",
                                NUMBER("running", running_count),
                                NUMBER("waiting", waiting_count)));
}

static void diagnose_waiting(struct diagnosis *d, const struct job_list *jobs)
{
    struct job_list waiting = {0};
    VEC_EACH (job, jobs)
        if ((*job)->state == JOB_WAITING)
            *VEC_ADD(d->arena, &waiting) = *job;
    waiting_diagnose(d, &waiting);
    jobs_summarise(d, jobs);
}

void check_jobs(struct diagnosis *d)
{
    if (diagnosis_is_pbs(d)) {
        pbs_check_jobs(d);
        return;
    }
    struct job_list current = {0};
    const bool has_current = jobs_select(d, &current);
    if (has_current)
        diagnose_waiting(d, &current);
    const struct history history = history_select(d, &current);
    running_diagnose(d, &history.others);
    ended_diagnose(d, &history.ended, history.is_settled);
    d->job_is_unknown = d->inquiry.job && has_current && history.is_complete &&
                        !history.ended.count && !history.others.count;
}
