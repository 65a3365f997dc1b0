/* Running a PBS command, and what its failure means. */
#include "probe/pbs.h"

#include <string.h>

struct pbs_client {
    bool knows_version;
    VEC(struct pbs_call *) waiting;
};

static const struct {
    const char *text;
    enum pbs_fault fault;
} faults[] = {
    {"pbsconf error", SERVER_UNCONFIGURED},
    {"Unknown Host", SERVER_UNRESOLVED},
    {"=15008", SERVER_UNRESOLVED},
    {"Connection refused", SERVER_REFUSED},
    {"No route to host", SERVER_UNREACHABLE},
    {"Network is unreachable", SERVER_UNREACHABLE},
    {"timed out", SERVER_UNREACHABLE},
    {"=15010", SERVER_UNREACHABLE},
};

/* How the reply to `qstat --version` starts where qstat is another scheduler's. */
static const struct {
    const char *start;
    const char *name;
} strangers[] = {
    {"Version: ", "Torque"},    {"version: ", "Torque"}, {"SGE ", "Grid Engine"},
    {"GE ", "Grid Engine"},     {"UGE ", "Grid Engine"}, {"AGE ", "Grid Engine"},
    {"OGS/GE ", "Grid Engine"},
};

/* A wrapper may merge the two streams, but a job's attributes must not pass for a complaint. */
static const char *complaint_of(struct task *task)
{
    const char *output = buf_text(&task->out);
    return task->err.length || strstr(output, "\n    ") ? buf_text(&task->err) : output;
}

bool pbs_complained(struct task *task, const char *text)
{
    return strstr(complaint_of(task), text) != NULL;
}

static bool note_fault(struct snapshot *snapshot, struct task *task)
{
    static const char sign[] = "cannot connect to server ";
    const char *named = strstr(complaint_of(task), sign);
    if (!named && !pbs_complained(task, faults[0].text))
        return false;
    struct pbs_server *server = &snapshot->pbs;
    const struct strings lines = str_split(snapshot->arena, complaint_of(task), "\n");
    const char *name = named ? str_until(snapshot->arena, named + strlen(sign), " ,:\n") : NULL;
    server->name = host_is_valid(name) ? name : NULL;
    server->complaint = strings_join(snapshot->arena, &lines, " ");
    server->fault = SERVER_OTHER_FAULT;
    for (size_t i = COUNT_OF(faults); i-- > 0;)
        if (pbs_complained(task, faults[i].text))
            server->fault = faults[i].fault;
    return true;
}

static void finish(struct task *task)
{
    const struct pbs_call *call = task->context;
    call->fetch->detail = NULL;
    probe_settle(call->fetch, task);
    for (size_t i = 0; i < task->out.length; i++)
        if (!task->out.bytes[i])
            task->out.bytes[i] = '?';
    if (task->outcome == RUN_EXITED && note_fault(call->prober->snapshot, task))
        call->fetch->status = STATUS_FAILED;
    else if (task->outcome == RUN_EXITED || task->outcome == RUN_NOT_FOUND)
        call->done(call, task);
}

static void start(struct pbs_call *call)
{
    static const char *const variables[] = {"TZ=UTC", NULL};
    struct snapshot *snapshot = call->prober->snapshot;
    if (snapshot->unsupported) {
        call->fetch->status = STATUS_UNAVAILABLE;
        return;
    }
    strings_add(snapshot->arena, &call->argv, NULL);
    runner_start(&call->prober->runner, &(struct task){.argv = call->argv.items,
                                                       .variables = variables,
                                                       .done = finish,
                                                       .context = call});
}

static void read_version(struct task *task)
{
    struct prober *prober = task->context;
    const char *reply = buf_text(task->out.length ? &task->out : &task->err);
    for (size_t i = 0; i < COUNT_OF(strangers); i++)
        if (str_after(reply, strangers[i].start))
            prober->snapshot->unsupported = strangers[i].name;
    prober->pbs->knows_version = true;
    VEC_EACH (call, &prober->pbs->waiting) {
        if (task->outcome == RUN_TIMED_OUT)
            (*call)->fetch->status = STATUS_TIMEOUT;
        else
            start(*call);
    }
}

void pbs_run(const struct pbs_call *call)
{
    static const char *const version[] = {"qstat", "--version", NULL};
    struct prober *prober = call->prober;
    struct arena *arena = prober->snapshot->arena;
    struct pbs_call *kept = arena_alloc(arena, sizeof *kept);
    *kept = *call;
    call->fetch->status = STATUS_PENDING;
    if (!prober->pbs) {
        prober->pbs = arena_alloc(arena, sizeof *prober->pbs);
        runner_start(&prober->runner,
                     &(struct task){.argv = version, .done = read_version, .context = prober});
    }
    if (prober->pbs->knows_version)
        start(kept);
    else
        *VEC_ADD(arena, &prober->pbs->waiting) = kept;
}
