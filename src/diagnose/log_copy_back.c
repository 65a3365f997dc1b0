/* Why PBS could not copy a job's output, from a MoM log, tracejob or the server's mail. */
#include "diagnose/log.h"

#include "base/buf.h"
#include "read/ssh_error.h"

#include <string.h>

enum { LINES_BEFORE = 200, MAX_LINES = 2000 };

static const struct {
    enum finding_kind kind;
    const char *sentence;
} causes[SSH_FAULT_COUNT] = {
    [SSH_UNRESOLVED] = {FINDING_SSH_UNRESOLVED,
                        N_("The node cannot find the address of the submit host.")},
    [SSH_UNREACHABLE] = {FINDING_SSH_UNREACHABLE,
                         N_("The node gets no reply from the submit host.")},
    [SSH_REFUSED] = {FINDING_SSH_REFUSED, N_("The submit host refuses ssh from the node.")},
    [SSH_CLOSED] = {FINDING_SSH_REFUSED, N_("The submit host refuses ssh from the node.")},
    [SSH_HOST_KEY_UNKNOWN] = {FINDING_SSH_HOST_KEY_UNKNOWN,
                              N_("The node does not know the host key of the submit host.")},
    [SSH_HOST_KEY_CHANGED] = {FINDING_SSH_HOST_KEY_CHANGED,
                              N_("The host key of the submit host is not the one that the node "
                                 "has on record.")},
    [SSH_CONFIG_PERMISSIONS] = {FINDING_SSH_CONFIG_PERMISSIONS,
                                N_("On the node, ssh stops because others may change its "
                                   "configuration.")},
    [SSH_KEY_PERMISSIONS] = {FINDING_SSH_KEY_PERMISSIONS,
                             N_("On the node, your private key is too open, so ssh refuses to use "
                                "it.")},
    [SSH_DENIED] = {FINDING_SSH_DENIED, N_("The submit host did not let you in with a key.")},
    [SSH_KEYS_NOT_ENOUGH] = {FINDING_SSH_DENIED,
                             N_("The submit host did not let you in with a key.")},
    [SSH_NO_KEY] = {FINDING_SSH_KEY_MISSING, N_("You have no ssh key on the node.")},
    [SSH_KEY_REFUSED] = {FINDING_SSH_KEY_NOT_AUTHORISED,
                         N_("The submit host refused your key: it is missing or commented out in "
                            "`authorized_keys` there, or the permissions there are too open.")},
    [SSH_PASSPHRASE] = {FINDING_SSH_PASSPHRASE,
                        N_("Your ssh key has a passphrase, which PBS cannot type.")},
    [SSH_STARTUP_PRINTS] = {FINDING_STARTUP_PRINTS,
                            N_("On the submit host, a start-up file such as `~/.bashrc` prints "
                               "text, which breaks `scp`.")},
    [SSH_DESTINATION_MISSING] = {FINDING_COPY_BACK_MISSING,
                                 N_("The directory for the output does not exist, and PBS does "
                                    "not create it.")},
    [SSH_DESTINATION_UNWRITABLE] = {FINDING_COPY_BACK_UNWRITABLE,
                                    N_("You cannot write to the directory for the output.")},
    [SSH_DESTINATION_FULL] = {FINDING_COPY_BACK_FULL,
                              N_("There is no room in the directory for the output.")},
};

struct excerpt {
    struct arena *arena;
    size_t to_skip;
    struct log_lines lines;
    struct buf text;
};

static void keep_line(void *context, const struct log_line *line)
{
    struct excerpt *excerpt = context;
    if (excerpt->to_skip) {
        excerpt->to_skip--;
    } else if (excerpt->lines.count < MAX_LINES) {
        *VEC_ADD(excerpt->arena, &excerpt->lines) =
            (struct log_line){line->number, arena_strdup(excerpt->arena, line->text)};
        buf_join(&excerpt->text, "\n", line->text);
    }
}

static void say_where_kept(struct diagnosis *d, struct finding *finding,
                           const struct log_lines *lines)
{
    static const char lead[] = "Output retained on that host in: ";
    const char *path = NULL;
    VEC_EACH (line, lines)
        if (strstr(line->text, lead))
            path = strstr(line->text, lead) + strlen(lead);
    if (path)
        diagnosis_say(d, finding,
                      SAY("The node keeps the output in `{path}`.", TEXT("path", path)));
}

static struct excerpt excerpt_around(struct diagnosis *d, const struct log_clue *first)
{
    struct excerpt excerpt = {
        .arena = d->arena,
        .to_skip = first->position > LINES_BEFORE ? first->position - LINES_BEFORE : 0,
        .text.arena = d->arena};
    log_walk(&d->snapshot->given_log->bytes, keep_line, &excerpt);
    return excerpt;
}

bool log_shows_trial_copy(struct diagnosis *d, const struct log_clue *lead)
{
    if (!lead->answer || lead->role > ROLE_CAUSE)
        return false;
    struct excerpt excerpt = excerpt_around(d, lead);
    const char *text = buf_text(&excerpt.text);
    const struct ssh_error error = ssh_error_read(d->arena, text, excerpt.text.length);
    return strstr(text, "scp -Brvp ") && causes[error.fault].sentence &&
           (str_ends(lead->line.text, error.evidence) || str_after(lead->answer, "ssh-"));
}

void log_explain_copy_back(struct diagnosis *d, const struct log_clue *first)
{
    struct excerpt excerpt = excerpt_around(d, first);
    const char *text = buf_text(&excerpt.text);
    const struct ssh_error error = ssh_error_read(d->arena, text, excerpt.text.length);
    const char *cause = causes[error.fault].sentence;
    struct log_clue clue = *first;
    VEC_EACH (line, &excerpt.lines) {
        if (cause && str_ends(line->text, error.evidence)) {
            clue.line = *line;
            break;
        }
    }
    struct finding *finding =
        log_cite(d, cause ? causes[error.fault].kind : FINDING_LOG_ERROR, &clue);
    finding->severity = SEVERITY_ERROR;
    diagnosis_say(
        d, finding,
        SAY(cause ? cause : N_("This text does not say why. The MoM log on the node does.")));
    if (error.has_rcp_refusal)
        diagnosis_say(d, finding,
                      SAY("The line about a refused connection is misleading: it comes from "
                          "`rcp`, which PBS tries after `scp` has failed."));
    say_where_kept(d, finding, &excerpt.lines);
    diagnosis_fix(d, finding, SAY("To test the copy and get the fix:"), "hpchelp doctor copy-back");
}
