/* A scheduler that cannot be asked: another kind, or a PBS server that is out of reach. */
#include "diagnose/checks.h"

static void offer_lookup(struct diagnosis *d, struct finding *finding, const char *name)
{
    if (name)
        diagnosis_fix(d, finding, SAY("To see which address the name has here:"),
                      arena_printf(d->arena, "getent hosts %s", name));
}

static struct finding *explain_unresolved(struct diagnosis *d, const char *name)
{
    struct finding *finding = diagnosis_add(
        d, FINDING_SERVER_UNRESOLVED, NULL,
        SAY("The name of the PBS server, `{server}`, does not resolve on this machine.",
            TEXT("server", name ? name : "PBS_SERVER")));
    diagnosis_say(d, finding,
                  SAY("Check its spelling in the variables `PBS_SERVER` and `PBS_DEFAULT`, if you "
                      "set them, and in `/etc/pbs.conf`."));
    offer_lookup(d, finding, name);
    return finding;
}

static struct finding *explain_unreachable(struct diagnosis *d, const struct pbs_server *server)
{
    struct finding *finding =
        diagnosis_add(d, FINDING_SERVER_UNREACHABLE, NULL,
                      SAY("PBS commands cannot connect to their server, `{server}`.",
                          TEXT("server", server->name ? server->name : "PBS_SERVER")));
    if (server->fault == SERVER_REFUSED)
        diagnosis_say(d, finding,
                      SAY("Its host is found, but refuses connections to the PBS port, normally "
                          "15001: the server is probably stopped or restarting."));
    else if (server->fault == SERVER_UNREACHABLE)
        diagnosis_say(d, finding,
                      SAY("Its host does not answer on the PBS port, normally 15001: the host is "
                          "down, a firewall is in the way, or the address is wrong."));
    diagnosis_say(d, finding, SAY("Running jobs normally carry on."));
    if (server->name && server->fault != SERVER_OTHER_FAULT)
        diagnosis_fix(d, finding, SAY("To test that port:"),
                      arena_printf(d->arena,
                                   "timeout 5 bash -c ': > /dev/tcp/%s/15001' && echo open",
                                   server->name));
    return finding;
}

static void check_server(struct diagnosis *d, const struct pbs_server *server)
{
    struct finding *finding = NULL;
    if (server->fault == SERVER_UNCONFIGURED)
        finding = diagnosis_add(d, FINDING_SERVER_UNCONFIGURED, NULL,
                                SAY("PBS is not configured on this machine. Use a login node, and "
                                    "unset `PBS_CONF_FILE` if you set it."));
    else if (server->fault == SERVER_UNRESOLVED)
        finding = explain_unresolved(d, server->name);
    else
        finding = explain_unreachable(d, server);
    finding->evidence = server->complaint;
    diagnosis_refer_to_staff(d, finding);
}

void check_scheduler(struct diagnosis *d)
{
    const struct snapshot *snapshot = d->snapshot;
    if (snapshot->pbs.fault != SERVER_FINE)
        check_server(d, &snapshot->pbs);
    const bool was_needed =
        snapshot_probe(snapshot, PROBE_JOBS) || snapshot_probe(snapshot, PROBE_PARTITIONS);
    if (!snapshot->unsupported || (!was_needed && !d->inquiry.answer))
        return;
    struct finding *finding =
        diagnosis_add(d, FINDING_SCHEDULER_UNSUPPORTED, NULL,
                      SAY("This machine seems to use {name}, which hpchelp does not support: the "
                          "job commands that it shows may not work here.",
                          TEXT("name", snapshot->unsupported)));
    finding->severity = was_needed ? finding->severity : SEVERITY_INFO;
}
