/* Running a script here, or on a node through ssh. */
#include "probe/ssh.h"

#include "base/file.h"
#include "read/ssh_error.h"

#include <stdlib.h>
#include <string.h>

enum { OUTPUT_LIMIT = 2 * 1024 * 1024, MAX_CONNECT_SECONDS = 10, SSH_FAILED = 255 };

static const char helpers[] = "PATH=$PATH:/usr/bin:/bin; LC_ALL=C; export LC_ALL; mark=$1; "
                              "say() { printf \"%s %s\\n\" \"$1\" \"$2\"; }; "
                              "begin() { printf \"%s\\n\" \"$mark\"; }; ";

/* Where the configuration accepts new host keys, ssh adds them to the first file of known hosts,
 * so /dev/null is put first. */
static const char reaching[] =
    "patience=$2; reach() { to=$1; shift; "
    "set -- -n -T -a -k -x -o BatchMode=yes -o ConnectTimeout=\"$patience\" "
    "-o ConnectionAttempts=1 -o UpdateHostKeys=no -o CheckHostIP=no -o ControlMaster=no "
    "-o ControlPath=none -o AddKeysToAgent=no -o ClearAllForwardings=yes "
    "-o PermitLocalCommand=no -o RemoteCommand=none \"$@\"; "
    "given=$(ssh -G -- \"$to\" 2>/dev/null); case $given in "
    "*\"stricthostkeychecking false\"*|*\"stricthostkeychecking accept-new\"*) "
    "known=$(printf \"%s\\n\" \"$given\" | sed -n \"s/^userknownhostsfile //p\"); "
    "ssh -o \"UserKnownHostsFile=/dev/null ${known#none}\" \"$@\";; "
    "*) ssh -o StrictHostKeyChecking=yes \"$@\";; esac; }; ";

static const char hopping[] = "reach \"$3\" -v -- \"$3\" \"$4\"";

struct visit {
    const struct prober *prober;
    struct fetch *fetch;
    bool hops;
    ssh_take_fn *take;
};

const char *ssh_command(struct arena *arena, const char *script, const char *const *arguments)
{
    struct buf command = {.arena = arena};
    buf_printf(&command, "/bin/sh -c %s sh",
               str_shell_word(arena, arena_printf(arena, "%s%s", helpers, script)));
    for (; *arguments; arguments++)
        buf_join(&command, " ", str_shell_word(arena, *arguments));
    return buf_text(&command);
}

const char *ssh_report(const struct prober *prober, const char *output)
{
    const char *mark = arena_printf(prober->snapshot->arena, "%s\n", prober->separator);
    return str_after(strstr(output, mark), mark);
}

struct strings ssh_tagged(struct arena *arena, const char *report, const char *tag)
{
    struct strings values = {0};
    const struct strings lines = str_lines(arena, report);
    VEC_EACH (line, &lines) {
        const char *value = str_after(str_after(*line, tag), " ");
        if (value)
            strings_add(arena, &values, value);
    }
    return values;
}

const char *ssh_value(struct arena *arena, const char *report, const char *tag)
{
    const struct strings values = ssh_tagged(arena, report, tag);
    return values.count && *values.items[values.count - 1] ? values.items[values.count - 1] : NULL;
}

struct ssh_error ssh_complaint(struct arena *arena, const char *text)
{
    static const char *const chatter[] = {"debug1", "Transferred", "Bytes", "Authenticated", NULL};
    struct ssh_error error = ssh_error_read(arena, text, strlen(text));
    /* No file is copied, so such words come from a start-up file. */
    if (error.fault == SSH_RCP_ONLY || error.fault >= SSH_STARTUP_PRINTS)
        error.fault = SSH_NO_FAULT_SEEN;
    const struct strings lines = str_split(arena, text, "\r\n");
    VEC_EACH (line, &lines)
        if (error.fault == SSH_NO_FAULT_SEEN && !str_after(*line, "OpenSSH_") &&
            !str_listed(chatter, str_until(arena, *line, ": ")))
            error.evidence = *line;
    return error;
}

static void done(struct task *task)
{
    const struct visit *visit = task->context;
    struct snapshot *snapshot = visit->prober->snapshot;
    struct fetch *fetch = visit->fetch;
    struct visit_result *result = arena_alloc(snapshot->arena, sizeof *result);
    result->fetch = fetch;
    *VEC_ADD(snapshot->arena, &snapshot->ssh.results) = result;
    probe_settle(fetch, task);
    const char *report = ssh_report(visit->prober, buf_text(&task->out));
    if (fetch->status == STATUS_OK && report) {
        visit->take(visit->prober, report, result);
        return;
    }
    if (fetch->status == STATUS_OK)
        fetch->status = STATUS_FAILED;
    result->is_shut_out = visit->hops && !report;
    result->hop = ssh_complaint(snapshot->arena, buf_text(&task->err));
    if (result->is_shut_out && task->exit_status == SSH_FAILED)
        fetch->detail = result->hop.evidence;
}

static const char *connect_seconds(const struct prober *prober)
{
    const int64_t share = prober->settings->ssh_deadline_ms / 4 / 1000;
    const int64_t seconds = share > MAX_CONNECT_SECONDS ? MAX_CONNECT_SECONDS : share;
    return arena_printf(prober->snapshot->arena, "%lld", (long long)(seconds ? seconds : 1));
}

static bool is_possible(const struct prober *prober, struct route route)
{
    const struct snapshot *snapshot = prober->snapshot;
    if (!route.from && !route.to)
        return true;
    return snapshot->ssh.may_connect && (!route.from || host_is_valid(route.from)) &&
           (!route.to || host_is_valid(route.to)) &&
           file_find_program(snapshot->arena, "ssh", prober->runner.search_path);
}

void ssh_visit(struct prober *prober, struct fetch *fetch, const char *script,
               const char *const *extra, ssh_take_fn *take)
{
    struct arena *arena = prober->snapshot->arena;
    const struct route route = route_of_key(arena, fetch->key);
    if (!is_possible(prober, route)) {
        fetch->status = STATUS_UNAVAILABLE;
        return;
    }
    const char *seconds = connect_seconds(prober);
    struct strings arguments = strings_of(
        arena, (const char *[]){prober->separator, seconds, route.to ? route.to : "", NULL});
    for (; *extra; extra++)
        strings_add(arena, &arguments, *extra);
    strings_add(arena, &arguments, NULL);
    const char *variables[] = {NULL, NULL};
    if (route.from) {
        const char *command =
            ssh_command(arena, arena_printf(arena, "%s%s", reaching, script), arguments.items);
        arguments = strings_of(
            arena, (const char *[]){prober->separator, seconds, route.from, command, NULL});
        strings_add(arena, &arguments, NULL);
        if (getenv("SSH_AUTH_SOCK"))
            variables[0] = arena_printf(arena, "SSH_AUTH_SOCK=%s", getenv("SSH_AUTH_SOCK"));
    }
    const char *whole =
        arena_printf(arena, "%s%s%s", helpers, reaching, route.from ? hopping : script);
    struct strings argv = strings_of(arena, (const char *[]){"/bin/sh", "-c", whole, "sh", NULL});
    VEC_EACH (argument, &arguments)
        strings_add(arena, &argv, *argument);
    struct visit *visit = arena_alloc(arena, sizeof *visit);
    *visit = (struct visit){prober, fetch, route.from != NULL, take};
    runner_start(&prober->runner, &(struct task){.argv = argv.items,
                                                 .variables = variables,
                                                 .output_limit = OUTPUT_LIMIT,
                                                 .done = done,
                                                 .context = visit});
}
