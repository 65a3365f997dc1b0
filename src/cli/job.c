#include "cli/cli.h"

#include "ask/collect.h"

/* 7.batch and 7.0 are steps of job 7, and qstat cuts ids short: 7.pbs-h*. */
const char *cli_job_id(const struct session *session, const char *given)
{
    const char *number = str_until(session->arena, given, ".");
    if (session->snapshot.scheduler != SCHEDULER_PBS)
        return job_id_is_valid(number) ? number : NULL;
    return pbs_id_is_valid(given) ? given : pbs_id_is_valid(number) ? number : NULL;
}

int cli_job(struct session *session, const struct strings *operands)
{
    struct report *report = &session->report;
    const char *given = operands->count ? operands->items[0] : NULL;
    const char *id = given ? cli_job_id(session, given) : NULL;
    if (given && !id)
        return error_set(&report->error, ERROR_UNKNOWN_JOB, "%s", given);
    const struct inquiry inquiry = {
        .probes = BIT(PROBE_JOBS) | BIT(PROBE_ACCOUNTING), .subjects = ALL_BITS, .job = id};
    report->layout = LAYOUT_JOBS;
    collect(session, &inquiry);
    if (report->diagnosis.job_is_unknown)
        return error_set(&report->error, ERROR_UNKNOWN_JOB, "%s", given);
    const bool is_lost = id && !snapshot_job(&session->snapshot, report->diagnosis.inquiry.job);
    return cli_check_status(session, BIT(PROBE_JOBS) | (is_lost ? BIT(PROBE_ACCOUNTING) : 0));
}
