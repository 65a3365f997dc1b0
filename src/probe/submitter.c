#include "probe/submitter.h"

#include "base/file.h"
#include "probe/slurm.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The child's exit status. */
enum { IS_FILE, IS_UNREADABLE, IS_MISSING, IS_FOLDER };

struct looking {
    struct snapshot *snapshot;
    struct fetch *fetch;
};

void submitter_look_around(struct snapshot *snapshot)
{
    char folder[PATH_MAX];
    snapshot->submitter.folder = arena_strdup(snapshot->arena, getcwd(folder, sizeof folder));
    for (char **variable = environ; *variable && !snapshot->is_for_other; variable++)
        if (str_after(*variable, "SBATCH_"))
            strings_add(snapshot->arena, &snapshot->submitter.variables, *variable);
}

static int look(const void *argument)
{
    const struct fetch *fetch = argument;
    struct stat status;
    if (stat(fetch->key, &status) < 0)
        return errno == ENOENT || errno == ENOTDIR ? IS_MISSING : IS_UNREADABLE;
    if (S_ISDIR(status.st_mode))
        return IS_FOLDER;
    struct arena arena = {0};
    struct buf content = {.arena = &arena, .limit = MIB};
    struct error error;
    const bool is_read =
        fetch->source == SOURCE_SOURCE_CODE && file_read(fetch->key, &content, &error) == 0 &&
        write(STDOUT_FILENO, buf_text(&content), content.length) == (ssize_t)content.length;
    arena_release(&arena);
    return is_read ? IS_FILE : IS_UNREADABLE;
}

static void done(struct task *task)
{
    const struct looking *looking = task->context;
    struct snapshot *snapshot = looking->snapshot;
    probe_settle(looking->fetch, task);
    if (task->outcome != RUN_EXITED || task->exit_status == IS_UNREADABLE)
        return;
    looking->fetch->status = STATUS_OK;
    *VEC_ADD(snapshot->arena, &snapshot->submitter.paths) = (struct script_path){
        looking->fetch->key, task->exit_status == IS_MISSING, task->exit_status == IS_FOLDER,
        task->exit_status == IS_FILE ? buf_text(&task->out) : NULL};
}

void submitter_start_path(struct prober *prober, struct fetch *fetch)
{
    struct looking *looking = arena_alloc(prober->snapshot->arena, sizeof *looking);
    *looking = (struct looking){prober->snapshot, fetch};
    runner_start(&prober->runner,
                 &(struct task){.call = look, .argument = fetch, .done = done, .context = looking});
}

/* "slurm 22.05.8", or Debian's "slurm-wlm 22.05.8" */
static bool parse_release(struct snapshot *snapshot, const struct fetch *fetch, const char *output,
                          const char *separator)
{
    (void)fetch;
    (void)separator;
    const char *at = output + strcspn(output, "0123456789");
    int64_t year = 0;
    int64_t month = 0;
    if (!str_scan_number(&at, &year) || *at++ != '.' || !str_scan_number(&at, &month) ||
        year > 99 || month > 12)
        return false;
    snapshot->submitter.release = year * 100 + month;
    return true;
}

void submitter_start_release(struct prober *prober, struct fetch *fetch)
{
    slurm_run(prober, fetch, (const char *const[]){"scontrol", "--version", NULL}, parse_release);
}
