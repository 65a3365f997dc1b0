/* The sources of the `ssh` and `copy-back` checks. The key of each is a route. */
#ifndef HPCHELP_PROBE_SSH_H
#define HPCHELP_PROBE_SSH_H

#include "probe/probe.h"

probe_start_fn ssh_start_view, ssh_start_trial;

/* For those two: */

/* `report` is what the script printed after it called `begin`. */
typedef void ssh_take_fn(const struct prober *prober, const char *report,
                         struct visit_result *result);

/* Runs a script with /bin/sh on the route's first host. It is constant text on one line with no
 * `!`, so that any login shell passes it on. Its arguments are a mark, the seconds to wait for a
 * connection, the route's second host, and `extra` (NULL-terminated). It may call `begin`,
 * `say TAG TEXT`, and `reach HOST ARGUMENTS...` for an ssh that asks and writes nothing. */
void ssh_visit(struct prober *prober, struct fetch *fetch, const char *script,
               const char *const *extra, ssh_take_fn *take);
/* The command with which a login shell runs such a script. */
const char *ssh_command(struct arena *arena, const char *script, const char *const *arguments);
/* What follows the line that `begin` printed, or NULL. */
const char *ssh_report(const struct prober *prober, const char *output);
/* What follows "TAG " in each line that starts so. */
struct strings ssh_tagged(struct arena *arena, const char *report, const char *tag);
/* The last of them, or NULL if there is none or it is empty. */
const char *ssh_value(struct arena *arena, const char *report, const char *tag);
/* The cause in ssh's words; failing that, its last complaint as the evidence. */
struct ssh_error ssh_complaint(struct arena *arena, const char *text);

#endif
