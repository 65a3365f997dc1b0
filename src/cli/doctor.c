#include "cli/cli.h"

#include "ask/collect.h"
#include "text/message.h"

#include <stdio.h>
#include <unistd.h>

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
    return session->report.diagnosis.not_made ? EXIT_UNCHECKED : EXIT_FINE;
}

/* Only here is ssh allowed: no answer, pack or other command can ask for a connection. */
static int allow_ssh(struct session *session, unsigned named)
{
    struct settings *settings = &session->settings;
    const char *node = session->options.node;
    const unsigned wanted = named & (BIT(PROBE_SSH) | BIT(PROBE_COPY_BACK));
    if (node && !host_is_valid(node))
        return error_set(&session->report.error, ERROR_BAD_VALUE, "--node %s", node);
    if (node && !wanted)
        return error_set(&session->report.error, ERROR_USAGE,
                         "hpchelp doctor ssh|copy-back --node HOST");
    session->snapshot.ssh.may_connect = wanted != 0;
    session->snapshot.ssh.named_host = node;
    const unsigned connecting =
        wanted & ~settings->probes_off & (node ? ALL_BITS : ~BIT(PROBE_SSH));
    if (!connecting || session->options.no_probe || session->replay)
        return 0;
    settings->deadline_ms = settings->ssh_deadline_ms;
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "%s\n",
                message_text(&session->report.catalog,
                             SAY("Testing ssh. This can take up to {time}.",
                                 DURATION("time", (settings->deadline_ms + 999) / 1000))));
    return 0;
}

int cli_doctor(struct session *session, const struct strings *operands)
{
    struct report *report = &session->report;
    VEC_EACH (name, operands) {
        if (!str_listed(probe_names, *name)) {
            const struct strings names = strings_of(session->arena, probe_names);
            report->error.hint = strings_join(session->arena, &names, ", ");
            return error_set(&report->error, ERROR_UNKNOWN_PROBE, "%s", *name);
        }
    }
    const unsigned named = check_set(probe_names, operands);
    if (allow_ssh(session, named) < 0)
        return -1;
    struct inquiry inquiry = {.probes = named ? named : ALL_BITS, .subjects = ALL_BITS};
    if (named & BIT(PROBE_JOBS))
        inquiry.probes |= BIT(PROBE_ACCOUNTING);
    report->layout = LAYOUT_DOCTOR;
    report->is_detailed = named != 0;
    collect(session, &inquiry);
    return cli_check_status(session, named);
}
