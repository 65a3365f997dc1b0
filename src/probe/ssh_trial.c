/* One login as the MoM's scp makes it, and a look at the directory that it would write to. */
#include "probe/ssh.h"

#include <stdlib.h>
#include <string.h>

enum { OCTAL = 8, OWNER_WRITES_AND_ENTERS = 0300 };

static const char arriving[] =
    "begin; [ -f \"$HOME/.bashrc\" ] && say shell \"${SHELL##*/}\"; [ -z \"$2\" ] || { "
    "say folder \"$(stat -L -c \"mode %a\" \"$2/\" 2>&1)\"; [ -O \"$2\" ] && say own yes; "
    "[ -w \"$2\" ] && [ -x \"$2\" ] && say writable yes; "
    "stat -f -c \"space %a %b %d %c\" \"$2\"; }; true";

/* $4 is the command for the destination and $5 the user. The report is ssh's standard error, a
 * second mark, and its standard output. */
static const char trying[] =
    "begin; unset SSH_AUTH_SOCK; KRB5CCNAME=FILE:/dev/null; export KRB5CCNAME; "
    "if [ -z \"$3\" ]; then begin; eval \"$4\"; else { "
    "out=$(reach \"$3\" -v -o IdentityAgent=none ${5:+-l \"$5\"} -- \"$3\" \"$4\" 2>&3); } 3>&1; "
    "begin; printf \"%s\\n\" \"$out\"; fi; true";

/* Some file systems count neither blocks nor files. */
static int64_t free_of(const char *free, const char *total)
{
    return units_parse_count(total) > 0 ? units_parse_count(free) : UNKNOWN;
}

static void take_folder(struct arena *arena, const char *report, struct trial *trial)
{
    const char *status = ssh_value(arena, report, "folder");
    const char *mode = str_after(status, "mode ");
    const struct strings space = str_split(arena, ssh_value(arena, report, "space"), " ");
    if (space.count == 4) {
        trial->free_blocks = free_of(space.items[0], space.items[1]);
        trial->free_files = free_of(space.items[2], space.items[3]);
    }
    if (!status || ssh_value(arena, report, "writable"))
        return;
    const bool is_missing = strstr(status, "No such file") || strstr(status, "Not a directory");
    trial->of_folder = is_missing ? SSH_DESTINATION_MISSING : SSH_DESTINATION_UNWRITABLE;
    trial->folder_is_locked = mode && ssh_value(arena, report, "own") &&
                              ~strtoul(mode, NULL, OCTAL) & OWNER_WRITES_AND_ENTERS;
}

static const char *before_mark(const struct prober *prober, const char *text)
{
    const char *mark = strstr(text, prober->separator);
    return mark ? arena_copy(prober->snapshot->arena, text, (size_t)(mark - text)) : text;
}

static void take(const struct prober *prober, const char *report, struct visit_result *result)
{
    struct arena *arena = prober->snapshot->arena;
    struct trial *trial = &result->trial;
    const char *output = ssh_report(prober, report);
    const char *arrival = output ? ssh_report(prober, output) : NULL;
    trial->free_blocks = trial->free_files = UNKNOWN;
    trial->has_arrived = arrival != NULL;
    if (!arrival) {
        trial->error = ssh_complaint(arena, before_mark(prober, report));
        return;
    }
    const char *unasked = before_mark(prober, output);
    if (*unasked)
        trial->greeting = str_until(arena, str_trim(arena, unasked), "\r\n");
    trial->has_bashrc = str_eq(ssh_value(arena, arrival, "shell"), "bash");
    take_folder(arena, arrival, trial);
}

void ssh_start_trial(struct prober *prober, struct fetch *fetch)
{
    const struct snapshot *snapshot = prober->snapshot;
    const struct route route = route_of_key(snapshot->arena, fetch->key);
    const char *command =
        ssh_command(snapshot->arena, arriving,
                    (const char *[]){prober->separator, route.folder ? route.folder : "", NULL});
    /* The MoM names the user, so a `User` line in the configuration does not count for it. */
    const char *user = fetch->probe == PROBE_COPY_BACK && snapshot->user ? snapshot->user : "";
    ssh_visit(prober, fetch, trying, (const char *[]){command, user, NULL}, take);
}
