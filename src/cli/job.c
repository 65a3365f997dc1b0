#include "cli/cli.h"

#include "ask/collect.h"

int cli_job(struct session *session, const struct strings *operands)
{
    struct report *report = &session->report;
    const char *given = operands->count ? operands->items[0] : NULL;
    /* 7.batch and 7.0 are steps of job 7. */
    const char *id = given ? str_until(session->arena, given, ".") : NULL;
    if (id && !job_id_is_valid(id))
        return error_set(&report->error, ERROR_UNKNOWN_JOB, "%s", given);
    const struct inquiry inquiry = {
        .probes = BIT(PROBE_JOBS) | BIT(PROBE_ACCOUNTING), .subjects = ALL_BITS, .job = id};
    report->layout = LAYOUT_JOBS;
    collect(session, &inquiry);
    if (report->diagnosis.job_is_unknown)
        return error_set(&report->error, ERROR_UNKNOWN_JOB, "%s", given);
    return cli_check_status(session, BIT(PROBE_JOBS));
}
