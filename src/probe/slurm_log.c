/* A job's log. The controller knows where it is, and from 24.05 so does accounting. Otherwise the
 * command line and the script tell, if the script has not changed since. */
#include "probe/slurm.h"

#include "probe/file_ends.h"
#include "read/submission.h"

#include <unistd.h>

struct search {
    struct prober *prober;
    struct fetch *fetch;
    struct job job;
    struct submission submission;
    struct strings paths;
    struct job_log log;
};

static void finish(struct search *search, enum status status)
{
    struct snapshot *snapshot = search->prober->snapshot;
    search->fetch->status = status;
    *VEC_ADD(snapshot->arena, &snapshot->logs) = search->log;
}

static file_ends_done_fn add_file;

static void read_next_file(struct search *search)
{
    const size_t next = search->log.files.count;
    if (next < search->paths.count)
        file_ends_start(&search->prober->runner, search->paths.items[next], search->job.user_id,
                        add_file, search);
    else
        finish(search, STATUS_OK);
}

static void add_file(void *context, const struct log_file *file)
{
    struct search *search = context;
    if (!file) {
        finish(search, STATUS_TIMEOUT);
        return;
    }
    *VEC_ADD(search->prober->snapshot->arena, &search->log.files) = *file;
    read_next_file(search);
}

static const char *given(const struct search *search, const char *name, char letter)
{
    const char *value = submission_value(&search->submission.options, name, letter);
    return value ? value : submission_value(&search->log.directives, name, letter);
}

static void read_files(struct search *search)
{
    struct arena *arena = search->prober->snapshot->arena;
    const struct job *job = &search->job;
    const char *patterns[] = {job->output_log, job->error_log};
    if (search->log.is_guessed) {
        patterns[0] = given(search, "output", 'o');
        patterns[1] = given(search, "error", 'e');
    }
    /* For an array's task with no --output, 22.05's squeue makes up the path of a plain job. */
    const char *made_up = slurm_log_path(arena, job, "slurm-%j.out");
    const char *usual = job_task_index(job) ? "slurm-%A_%a.out" : "slurm-%j.out";
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        const bool is_default = patterns[i] ? str_eq(patterns[i], made_up) : i == 0;
        const char *pattern = is_default ? usual : patterns[i];
        const char *path = pattern ? slurm_log_path(arena, job, pattern) : NULL;
        if (path)
            strings_add_new(arena, &search->paths, path);
    }
    read_next_file(search);
}

static void add_script(void *context, const struct log_file *script)
{
    struct search *search = context;
    search->log.has_script = script && script->access == LOG_READ;
    if (search->log.has_script)
        search->log.directives =
            submission_directives(search->prober->snapshot->arena, &script->lines);
    read_files(search);
}

static void read_script(struct search *search)
{
    const struct job *job = &search->job;
    const char *path = job->script ? job->script : search->submission.script;
    if (path && *path != '/' && job->work_dir)
        path = arena_printf(search->prober->snapshot->arena, "%s/%s", job->work_dir, path);
    if (str_after(path, "/"))
        file_ends_start(&search->prober->runner, path, job->user_id, add_script, search);
    else
        read_files(search);
}

/* An older sacct refuses these fields, which is no failure. */
static void add_accounted_paths(struct task *task)
{
    struct search *search = task->context;
    const char *output = buf_text(&task->out);
    const char *values[3];
    while (slurm_next_record(task->out.arena, &output, search->prober->separator, values,
                             COUNT_OF(values)) > 0) {
        if (str_eq(values[0], search->job.number) && values[1]) {
            search->job.output_log = values[1];
            search->job.error_log = values[2];
            search->log.is_guessed = false;
        }
    }
    read_script(search);
}

static void ask_accounting(struct search *search)
{
    struct prober *prober = search->prober;
    const char *const argv[] = {
        "sacct", "-npX",         "--delimiter", prober->separator, "-o", "JobIDRaw,StdOut,StdErr",
        "-j",    search->job.id, NULL};
    runner_start(&prober->runner,
                 &(struct task){.argv = argv, .done = add_accounted_paths, .context = search});
}

static const struct job *numbered(const struct jobs *jobs, const char *number)
{
    VEC_EACH (job, jobs)
        if (str_eq(job->number, number))
            return job;
    return NULL;
}

void slurm_start_log(struct prober *prober, struct fetch *fetch)
{
    struct snapshot *snapshot = prober->snapshot;
    const struct job *job = numbered(&snapshot->jobs, fetch->key);
    job = job ? job : numbered(&snapshot->accounted, fetch->key);
    struct search *search = arena_alloc(snapshot->arena, sizeof *search);
    *search = (struct search){.prober = prober, .fetch = fetch, .log.job = fetch->key};
    if (!job || !job->is_batch || !job->nodes || job_is_later_part(job) ||
        (job->is_foreign && getuid() != 0)) {
        finish(search, STATUS_OK);
        return;
    }
    search->job = *job;
    search->submission = submission_read(snapshot->arena, job->outcome.submit_line);
    search->log.is_guessed = job->is_from_accounting;
    if (job->is_from_accounting)
        ask_accounting(search);
    else
        read_script(search);
}
