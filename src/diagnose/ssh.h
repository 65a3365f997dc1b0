/* What the `ssh` and `copy-back` checks share: why a login without a person at it fails. */
#ifndef HPCHELP_DIAGNOSE_SSH_H
#define HPCHELP_DIAGNOSE_SSH_H

#include "diagnose/diagnosis.h"

/* A login from one host to another. */
struct leg {
    struct diagnosis *d;
    enum probe probe;
    const char *from;
    const char *to;
    const struct host_view *source; /* either is NULL if that host could not be looked at */
    const struct host_view *target;
};

/* Asks for a view or a trial. NULL until it has ended, and if it could not be started. */
const struct visit_result *ssh_need(struct diagnosis *d, enum source source, struct route route);
/* The same for a view, but NULL also if it failed. */
const struct host_view *ssh_need_view(struct diagnosis *d, enum source source, struct route route);
bool ssh_is_here(const struct diagnosis *d, const char *host);
/* False, with a summary that says why, if the keys to be tested are not the caller's. */
bool ssh_is_own(struct diagnosis *d, enum probe probe);

/* An error under the leg's check. */
struct finding *leg_add(const struct leg *leg, enum finding_kind kind,
                        const struct phrase *sentence);
/* What to type here to run `command` on `host`. */
const char *leg_command(const struct leg *leg, const char *host, const char *command);
/* Adds the findings for a failed login. */
void leg_explain(const struct leg *leg, const struct ssh_error *error);
/* The same for a server that took no key. */
void leg_explain_denial(const struct leg *leg, const struct ssh_error *error);
/* For a leg from this host to itself: what would fail on a node that shares this home. */
void leg_suspect_home(const struct leg *leg);
void leg_report_greeting(const struct leg *leg, const struct trial *trial);

#endif
