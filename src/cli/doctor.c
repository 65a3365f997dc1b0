#include "cli/cli.h"

#include "ask/collect.h"

int cli_check_status(struct session *session, unsigned named)
{
    if (session->options.no_probe) {
        session_note(session, SAY("Nothing was checked, because of `--no-probe`."));
        return EXIT_UNCHECKED;
    }
    VEC_EACH (finding, &session->report.diagnosis.findings)
        if ((*finding)->severity == SEVERITY_ERROR)
            return EXIT_FOUND;
    for (enum probe probe = 0; probe < PROBE_COUNT; probe++) {
        const struct fetch *fetch = snapshot_probe(&session->snapshot, probe);
        const enum status status = fetch ? fetch->status : STATUS_OK;
        if (status > STATUS_OK || (status < STATUS_OK && named & BIT(probe)))
            return EXIT_UNCHECKED;
    }
    return EXIT_FINE;
}

int cli_doctor(struct session *session, const struct strings *operands)
{
    struct report *report = &session->report;
    VEC_EACH (name, operands) {
        if (str_eq(*name, "ssh") || str_eq(*name, "copy-back"))
            return error_set(&report->error, ERROR_NOT_IN_RELEASE, "hpchelp doctor %s", *name);
        if (!str_listed(probe_names, *name)) {
            const struct strings names = strings_of(session->arena, probe_names);
            report->error.hint = strings_join(session->arena, &names, ", ");
            return error_set(&report->error, ERROR_UNKNOWN_PROBE, "%s", *name);
        }
    }
    const unsigned named = check_set(probe_names, operands);
    struct inquiry inquiry = {.probes = named ? named : ALL_BITS, .subjects = ALL_BITS};
    if (named & BIT(PROBE_JOBS))
        inquiry.probes |= BIT(PROBE_ACCOUNTING);
    report->layout = LAYOUT_DOCTOR;
    report->is_detailed = named != 0;
    collect(session, &inquiry);
    return cli_check_status(session, named);
}
