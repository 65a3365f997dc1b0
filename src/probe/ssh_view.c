/* A host's PBS settings, and the files that decide a login from it or to it. */
#include "probe/ssh.h"

#include "base/file.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OCTAL = 8 };

/* ssh looks in the account's home, whatever $HOME says. */
static const char script[] =
    "begin; say name \"$(uname -n)\"; me=$(id -u); say uid \"$me\"; "
    "home=$(getent passwd \"$me\" | cut -d: -f6); home=${home:-$HOME}; say home \"$home\"; "
    "conf=${PBS_CONF_FILE:-/etc/pbs.conf}; "
    "value() { sed -n \"s/^[[:space:]]*$1=//p\" \"$conf\" | tail -n 1 | tr -d \"\\\"\\r\"; }; "
    "if [ -r \"$conf\" ]; then say conf yes; "
    "for name in PBS_SCP PBS_SCP_ARGS PBS_RCP PBS_START_MOM PBS_START_SERVER; do "
    "say $name \"$(value $name)\"; done; "
    "command -v $(value PBS_SCP) >/dev/null && say scp-exists yes; "
    "mom=$(value PBS_MOM_HOME); mom=${mom:-$(value PBS_HOME)}/mom_priv/config; "
    "[ -r \"$mom\" ] && say mom yes && sed -n \"s/^[[:space:]]*[$]usecp[[:space:]]/usecp /p\" "
    "\"$mom\"; echo; fi; "
    "list=$home/.ssh/authorized_keys; role=0; for file in \"$home\" \"$home/.ssh\" \"$list\"; do "
    "stat -L -c \"file $role %a %u\" \"$file\"; role=$((role + 1)); done; "
    "grep -an AAAA \"$list\" | sed \"s/^/listed /\"; "
    "[ -z \"$3\" ] || ssh -G -- \"$3\" | sed -n \"s/^identityfile //p\" | while read -r key; do "
    "case $key in \"~/\"*|%d/*) key=$home/${key#*/};; esac; "
    "if [ -e \"$key\" ]; then "
    "say identity \"$key\t$(ssh-keygen -y -P \"\" -f \"$key\" 2>&1 </dev/null | tail -n 1)\"; "
    "else say identity \"$key\"; fi; done; true";

static void take_files(struct arena *arena, const char *report, struct host_view *view)
{
    static const char *const names[] = {
        [ROLE_HOME] = "", [ROLE_FOLDER] = "/.ssh", [ROLE_AUTHORISED] = "/.ssh/authorized_keys"};
    const char *uid = ssh_value(arena, report, "uid");
    const struct strings lines = ssh_tagged(arena, report, "file");
    VEC_EACH (line, &lines) {
        const struct strings words = str_split(arena, *line, " ");
        int64_t role = 0;
        if (words.count != 3 || !str_to_number(words.items[0], &role) || role > ROLE_AUTHORISED)
            continue;
        struct home_file *file = VEC_ADD(arena, &view->files);
        file->role = (enum home_role)role;
        file->path = arena_printf(arena, "%s%s", view->home, names[role]);
        file->mode = (unsigned)strtoul(words.items[1], NULL, OCTAL) & 0777;
        if (!str_eq(words.items[2], uid))
            file->owner = str_eq(words.items[2], "0") ? OWNED_BY_ROOT : OWNED_BY_OTHER;
    }
}

/* Where the encoded key stands among the words; 0 if nowhere. */
static size_t key_position(const struct strings *words)
{
    for (size_t i = 1; i < words->count; i++)
        if (str_after(words->items[i], "AAAA"))
            return i;
    return 0;
}

static void take_authorised(struct arena *arena, const char *report, struct host_view *view)
{
    const struct strings lines = ssh_tagged(arena, report, "listed");
    VEC_EACH (line, &lines) {
        const char *text = *line;
        int64_t number = 0;
        if (!str_scan_number(&text, &number) || *text++ != ':')
            continue;
        const struct strings words = str_split(arena, text + strspn(text, "# \t"), " \t\r");
        const size_t at = key_position(&words);
        if (at)
            *VEC_ADD(arena, &view->authorised) =
                (struct listed_key){.encoded = words.items[at],
                                    .line = number,
                                    .is_commented = text[strspn(text, " \t")] == '#',
                                    .is_whole = at == 1 || strstr(words.items[0], "=\"") ||
                                                str_after(words.items[0], "no-") ||
                                                str_after(words.items[0], "restrict")};
    }
}

static void take_identities(struct arena *arena, const char *report, struct host_view *view)
{
    const struct strings lines = ssh_tagged(arena, report, "identity");
    VEC_EACH (line, &lines) {
        const char *opened = strchr(*line, '\t');
        const struct strings words = str_split(arena, opened, " \t\r");
        struct identity *identity = VEC_ADD(arena, &view->identities);
        identity->path = str_until(arena, *line, "\t");
        identity->exists = opened != NULL;
        if (key_position(&words) == 1)
            identity->public_key = arena_printf(arena, "%s %s", words.items[0], words.items[1]);
        else
            identity->is_locked = opened && strstr(opened, "incorrect passphrase");
    }
}

static void take_pbs(struct arena *arena, const char *report, struct host_view *view)
{
    view->has_pbs_conf = ssh_value(arena, report, "conf");
    view->runs_mom = str_eq(ssh_value(arena, report, "PBS_START_MOM"), "1");
    view->runs_server = str_eq(ssh_value(arena, report, "PBS_START_SERVER"), "1");
    view->scp = ssh_value(arena, report, "PBS_SCP");
    view->scp_arguments = ssh_value(arena, report, "PBS_SCP_ARGS");
    view->rcp = ssh_value(arena, report, "PBS_RCP");
    view->scp_exists = ssh_value(arena, report, "scp-exists");
    view->has_mom_config = ssh_value(arena, report, "mom");
    const struct strings lines = ssh_tagged(arena, report, "usecp");
    VEC_EACH (line, &lines) {
        const struct strings words = str_split(arena, *line, " \t\r");
        const char *colon = words.count > 1 ? strchr(words.items[0], ':') : NULL;
        if (colon)
            *VEC_ADD(arena, &view->usecp) =
                (struct usecp){str_until(arena, words.items[0], ":"), colon + 1, words.items[1]};
    }
}

static void take(const struct prober *prober, const char *report, struct visit_result *result)
{
    struct arena *arena = prober->snapshot->arena;
    struct host_view *view = &result->view;
    const char *home = ssh_value(arena, report, "home");
    view->name = ssh_value(arena, report, "name");
    view->home = home ? home : "";
    take_files(arena, report, view);
    take_authorised(arena, report, view);
    take_identities(arena, report, view);
    take_pbs(arena, report, view);
}

static void note_whereabouts(struct arena *arena, struct ssh_facts *facts)
{
    char current[PATH_MAX];
    const bool is_in_job = !str_empty(getenv("PBS_JOBID")) && host_is_valid(getenv("PBS_O_HOST"));
    const char *folder = is_in_job ? getenv("PBS_O_WORKDIR") : getcwd(current, sizeof current);
    facts->job_host = is_in_job ? arena_strdup(arena, getenv("PBS_O_HOST")) : NULL;
    facts->folder = str_after(folder, "/") ? arena_strdup(arena, folder) : NULL;
    facts->program = file_installed(arena, "bin/hpchelp");
}

void ssh_start_view(struct prober *prober, struct fetch *fetch)
{
    note_whereabouts(prober->snapshot->arena, &prober->snapshot->ssh);
    ssh_visit(prober, fetch, script, (const char *[]){NULL}, take);
}
