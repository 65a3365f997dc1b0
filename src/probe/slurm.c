#include "probe/slurm.h"

#include <string.h>

/* Complaints that are no failure. */
static const struct {
    const char *text;
    enum status status;
} verdicts[] = {
    {"Invalid job id specified", STATUS_OK},
    {"Invalid job id: ", STATUS_OK},
    {"Could not establish a configuration source", STATUS_UNAVAILABLE},
    {"Unable to process configuration file", STATUS_UNAVAILABLE},
    {"accounting storage is disabled", STATUS_UNAVAILABLE},
    {"not running a supported accounting_storage plugin", STATUS_UNAVAILABLE},
};

struct command {
    struct snapshot *snapshot;
    struct fetch *fetch;
    const char *separator;
    probe_parse_fn *parse;
};

static void done(struct task *task)
{
    const struct command *command = task->context;
    struct fetch *fetch = command->fetch;
    probe_settle(fetch, task);
    const char *no_user = strstr(buf_text(&task->err), "Invalid user"); /* squeue still exits 0 */
    if (fetch->status == STATUS_OK && no_user) {
        fetch->status = STATUS_FAILED;
        fetch->detail = str_until(task->err.arena, no_user, "\n");
    } else if (fetch->status == STATUS_OK) {
        const char *output = buf_text(&task->out);
        if (strlen(output) != task->out.length ||
            !command->parse(command->snapshot, fetch, output, command->separator))
            fetch->status = STATUS_FAILED;
    }
    for (size_t i = 0; i < COUNT_OF(verdicts) && task->exit_status != 0; i++)
        if (task->outcome == RUN_EXITED && strstr(buf_text(&task->err), verdicts[i].text))
            fetch->status = verdicts[i].status;
}

void slurm_run(struct prober *prober, struct fetch *fetch, const char *const *argv,
               probe_parse_fn *parse)
{
    static const char *const variables[] = {"SLURM_TIME_FORMAT=%s", "SLURM_BITSTR_LEN=0", NULL};
    struct command *command = arena_alloc(prober->snapshot->arena, sizeof *command);
    *command = (struct command){prober->snapshot, fetch, prober->separator, parse};
    runner_start(
        &prober->runner,
        &(struct task){.argv = argv, .variables = variables, .done = done, .context = command});
}

const char *slurm_format(struct arena *arena, const char *const *fields, size_t count,
                         const char *separator)
{
    struct buf format = {.arena = arena};
    for (size_t i = 0; i < count; i++)
        buf_join(&format, ",", arena_printf(arena, "%s:%s", fields[i], separator));
    return buf_text(&format);
}

static const char *unless_empty(struct arena *arena, const char *value, size_t length)
{
    static const char *const empty[] = {"",     "(null)", "N/A",  "n/a",
                                        "None", "none",   "NONE", "Unknown"};
    for (size_t i = 0; i < COUNT_OF(empty); i++)
        if (strlen(empty[i]) == length && memcmp(empty[i], value, length) == 0)
            return NULL;
    return arena_copy(arena, value, length);
}

int slurm_next_record(struct arena *arena, const char **output, const char *separator,
                      const char **values, size_t count)
{
    const char *at = *output + strspn(*output, "\n");
    if (!*at)
        return 0;
    for (size_t i = 0; i < count; i++) {
        /* Not strstr, which may measure the whole of a long output at each call. */
        const char *end = at;
        while ((end = strchr(end, *separator)) && !str_after(end, separator))
            end++;
        if (!end)
            return -1;
        values[i] = unless_empty(arena, at, (size_t)(end - at));
        at = end + strlen(separator);
    }
    *output = at;
    return *at == '\n' ? 1 : -1;
}

const char *slurm_value(struct arena *arena, const char *line, const char *key)
{
    for (const char *at = line; *at; at += strspn(at, " ")) {
        const char *value = str_after(str_after(at, key), "=");
        if (value)
            return unless_empty(arena, value, strcspn(value, " "));
        at += strcspn(at, " ");
    }
    return NULL;
}
