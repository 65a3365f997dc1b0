/* The `ssh` check, and the causes of a failed login other than keys. */
#include "diagnose/ssh.h"

#include "diagnose/checks.h"
#include "diagnose/environment.h"

#include <string.h>

const struct visit_result *ssh_need(struct diagnosis *d, enum source source, struct route route)
{
    const char *key = route_key(d->arena, route);
    diagnosis_need(d, source, key);
    const struct fetch *fetch = snapshot_fetch(d->snapshot, source, key);
    VEC_EACH (result, &d->snapshot->ssh.results)
        if ((*result)->fetch == fetch)
            return *result;
    return NULL;
}

const struct host_view *ssh_need_view(struct diagnosis *d, enum source source, struct route route)
{
    const struct visit_result *result = ssh_need(d, source, route);
    return result && result->fetch->status == STATUS_OK ? &result->view : NULL;
}

bool ssh_is_here(const struct diagnosis *d, const char *host)
{
    return host_is_same(host, d->snapshot->host) || host_is_same(host, "localhost");
}

bool ssh_is_own(struct diagnosis *d, enum probe probe)
{
    if (!d->snapshot->is_for_other)
        return true;
    diagnosis_summarise(d, probe, SAY("Only the user can test a login with their own keys."));
    d->partly_checked |= BIT(probe);
    d->not_made |= BIT(probe);
    return false;
}

struct finding *leg_add(const struct leg *leg, enum finding_kind kind,
                        const struct phrase *sentence)
{
    struct finding *finding = diagnosis_add(leg->d, kind, NULL, sentence);
    finding->severity = SEVERITY_ERROR;
    finding->shown_under = BIT(leg->probe);
    if (leg->probe == PROBE_COPY_BACK)
        finding->answer = "pbs-post-job-error";
    return finding;
}

const char *leg_command(const struct leg *leg, const char *host, const char *command)
{
    struct arena *arena = leg->d->arena;
    if (ssh_is_here(leg->d, host))
        return command;
    return arena_printf(arena, "ssh %s %s", host, str_shell_word(arena, command));
}

static void say_fingerprint(const struct leg *leg, struct finding *finding,
                            const struct ssh_error *error)
{
    if (error->fingerprint)
        diagnosis_say(leg->d, finding,
                      SAY("The key that it shows has the fingerprint `{fingerprint}`.",
                          TEXT("fingerprint", error->fingerprint)));
}

static const char *trusting(const struct leg *leg)
{
    return arena_printf(
        leg->d->arena, "ssh -o BatchMode=yes -o StrictHostKeyChecking=accept-new %s true", leg->to);
}

static void offer_trust(const struct leg *leg, struct finding *finding,
                        const struct ssh_error *error)
{
    say_fingerprint(leg, finding, error);
    diagnosis_fix(leg->d, finding,
                  SAY("This trusts that key from now on, so first compare its fingerprint with the "
                      "one that your centre gives:"),
                  leg_command(leg, leg->from, trusting(leg)));
}

static void offer_replacement(const struct leg *leg, struct finding *finding,
                              const struct ssh_error *error)
{
    struct diagnosis *d = leg->d;
    say_fingerprint(leg, finding, error);
    diagnosis_say(d, finding,
                  SAY("The host may have been reinstalled, or another machine may be posing as it. "
                      "Staff must confirm the new key first."));
    diagnosis_refer_to_staff(d, finding);
    if (!error->path || !error->known_as || str_after(error->path, "/etc/"))
        return;
    const char *command = arena_printf(d->arena, "ssh-keygen -f %s -R %s && %s",
                                       str_shell_word(d->arena, error->path),
                                       str_shell_word(d->arena, error->known_as), trusting(leg));
    diagnosis_fix(d, finding,
                  SAY("Only after staff have confirmed it, forget the old key and trust the new:"),
                  leg_command(leg, leg->from, command));
}

static void offer_chmod(const struct leg *leg, struct finding *finding,
                        const struct ssh_error *error)
{
    struct diagnosis *d = leg->d;
    if (!str_after(error->path, "/") || str_after(error->path, "/etc/")) {
        diagnosis_refer_to_staff(d, finding);
        return;
    }
    finding->file = error->path;
    finding->evidence = NULL; /* it would be shown as a line of that file */
    diagnosis_fix(
        d, finding, SAY("To make it private:"),
        leg_command(leg, leg->from,
                    arena_printf(d->arena, "chmod 600 %s", str_shell_word(d->arena, error->path))));
}

static void quote_for_staff(const struct leg *leg, struct finding *finding,
                            const struct ssh_error *error)
{
    if (error->evidence)
        diagnosis_say(leg->d, finding, SAY("ssh says: `{words}`", TEXT("words", error->evidence)));
    else
        diagnosis_say(leg->d, finding,
                      SAY("ssh gave no reason. A start-up file there may end the shell early."));
    diagnosis_refer_to_staff(leg->d, finding);
}

static const struct {
    enum finding_kind kind;
    const char *sentence;
    void (*advise)(const struct leg *leg, struct finding *finding, const struct ssh_error *error);
} causes[SSH_FAULT_COUNT] = {
    /* TRANSLATORS: {from} and {to} are host names. */
    [SSH_NO_FAULT_SEEN] = {FINDING_SSH_FAILED, N_("{from} cannot run a command on {to} with ssh."),
                           quote_for_staff},
    [SSH_UNRESOLVED] = {FINDING_SSH_UNRESOLVED, N_("{from} cannot find the address of {to}."),
                        quote_for_staff},
    [SSH_UNREACHABLE] = {FINDING_SSH_UNREACHABLE,
                         N_("{from} gets no reply from {to}: it is down, or a firewall is in the "
                            "way."),
                         quote_for_staff},
    [SSH_REFUSED] = {FINDING_SSH_REFUSED, N_("{to} refuses ssh connections from {from}."),
                     quote_for_staff},
    [SSH_CLOSED] = {FINDING_SSH_REFUSED, N_("{to} refuses ssh connections from {from}."),
                    quote_for_staff},
    [SSH_HOST_KEY_UNKNOWN] = {FINDING_SSH_HOST_KEY_UNKNOWN,
                              N_("{from} does not know the host key of {to}, and in batch mode ssh "
                                 "cannot ask you about it."),
                              offer_trust},
    [SSH_HOST_KEY_CHANGED] = {FINDING_SSH_HOST_KEY_CHANGED,
                              N_("The host key of {to} is not the one that {from} has on record."),
                              offer_replacement},
    [SSH_CONFIG_PERMISSIONS] = {FINDING_SSH_CONFIG_PERMISSIONS,
                                N_("On {from}, ssh stops because others may change {path}."),
                                offer_chmod},
    [SSH_KEY_PERMISSIONS] = {FINDING_SSH_KEY_PERMISSIONS,
                             N_("On {from}, the private key {path} is too open, so ssh refuses to "
                                "use it."),
                             offer_chmod},
    [SSH_KEYS_NOT_ENOUGH] = {FINDING_SSH_DENIED,
                             N_("{to} does not let {from} in with a key alone."), quote_for_staff},
};

void leg_explain(const struct leg *leg, const struct ssh_error *error)
{
    if (!causes[error->fault].sentence) {
        leg_explain_denial(leg, error);
        return;
    }
    struct finding *finding =
        leg_add(leg, causes[error->fault].kind,
                SAY(causes[error->fault].sentence, TEXT("from", leg->from), TEXT("to", leg->to),
                    TEXT("path", error->path ? error->path : "")));
    finding->evidence = error->evidence;
    causes[error->fault].advise(leg, finding, error);
}

/* Whether this host's start-up files were found to print, and are reported with their lines. */
static bool finds_printing(const struct leg *leg)
{
    struct diagnosis *d = leg->d;
    bool is_found = false;
    environment_check_printing(d);
    VEC_EACH (finding, &d->findings) {
        if ((*finding)->kind != FINDING_STARTUP_PRINTS || !(*finding)->file)
            continue;
        (*finding)->shown_under = BIT(leg->probe);
        if (leg->probe == PROBE_COPY_BACK)
            (*finding)->severity = SEVERITY_ERROR;
        is_found = true;
    }
    return is_found;
}

void leg_report_greeting(const struct leg *leg, const struct trial *trial)
{
    struct diagnosis *d = leg->d;
    if (ssh_is_here(d, leg->to) && finds_printing(leg))
        return;
    struct finding *finding =
        leg_add(leg, FINDING_STARTUP_PRINTS,
                SAY("On {host}, a start-up file prints text even when the shell is not "
                    "interactive, which breaks `scp`.",
                    TEXT("host", leg->to)));
    if (leg->probe == PROBE_SSH)
        finding->severity = SEVERITY_WARNING;
    finding->evidence = trial->greeting;
    if (*trial->greeting)
        diagnosis_say(d, finding, SAY("It prints: `{words}`", TEXT("words", trial->greeting)));
    if (trial->has_bashrc)
        diagnosis_fix(d, finding,
                      SAY("If it comes from `~/.bashrc`, this makes shells that are not "
                          "interactive skip that whole file, in jobs too (it keeps a copy):"),
                      leg_command(leg, leg->to,
                                  "sed -i.before-hpchelp --follow-symlinks "
                                  "'1i [[ $- == *i* ]] || return 0' ~/.bashrc"));
}

static void check_alone(struct diagnosis *d)
{
    if (!(d->inquiry.probes & BIT(PROBE_ENVIRONMENT))) {
        const size_t before = d->findings.count;
        environment_check_ssh(d);
        environment_check_printing(d);
        for (size_t i = before; i < d->findings.count; i++)
            d->findings.items[i]->shown_under = BIT(PROBE_SSH);
    }
    diagnosis_summarise(d, PROBE_SSH,
                        SAY("Only the files on {host} were looked at. To test a login, name the "
                            "other host with `--node`.",
                            TEXT("host", d->snapshot->host)));
    d->partly_checked |= BIT(PROBE_SSH);
}

void check_ssh(struct diagnosis *d)
{
    const char *host = d->snapshot->ssh.named_host;
    const struct route route = {.to = host};
    if (!d->snapshot->ssh.may_connect || (host && !ssh_is_own(d, PROBE_SSH)))
        return;
    const struct host_view *here = ssh_need_view(d, SOURCE_SSH_VIEW, route);
    if (here && !host)
        check_alone(d);
    const struct visit_result *result = here && host ? ssh_need(d, SOURCE_SSH_TRIAL, route) : NULL;
    if (!result || result->fetch->status != STATUS_OK)
        return;
    const struct leg leg = {d,    PROBE_SSH, d->snapshot->host,
                            host, here,      ssh_is_here(d, host) ? here : NULL};
    diagnosis_summarise(d, PROBE_SSH,
                        SAY("Tested from {from} to {to}, in batch mode and with no agent.",
                            TEXT("from", leg.from), TEXT("to", leg.to)));
    if (!result->trial.has_arrived) {
        leg_explain(&leg, &result->trial.error);
        return;
    }
    leg_add(&leg, FINDING_SSH_OK,
            SAY("{from} can log in to {to} without a prompt.", TEXT("from", leg.from),
                TEXT("to", leg.to)))
        ->severity = SEVERITY_INFO;
    if (result->trial.greeting)
        leg_report_greeting(&leg, &result->trial);
}
