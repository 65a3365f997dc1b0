/* Files on this host: a job's delivered output, and pbs.conf. */
#include "probe/pbs.h"

#include "probe/file_ends.h"

#include <stdlib.h>
#include <string.h>

struct reading {
    struct prober *prober;
    struct fetch *fetch;
    struct strings paths;
    size_t next;
    struct job_log log;
};

static struct reading *reading_new(struct prober *prober, struct fetch *fetch)
{
    struct reading *reading = arena_alloc(prober->snapshot->arena, sizeof *reading);
    *reading = (struct reading){.prober = prober, .fetch = fetch, .log.job = fetch->key};
    return reading;
}

static file_ends_done_fn add_file;

static void read_next(struct reading *reading)
{
    struct snapshot *snapshot = reading->prober->snapshot;
    if (reading->next < reading->paths.count) {
        file_ends_start(&reading->prober->runner, reading->paths.items[reading->next++], NULL,
                        add_file, reading);
        return;
    }
    reading->fetch->status = STATUS_OK;
    *VEC_ADD(snapshot->arena, &snapshot->logs) = reading->log;
}

/* A file that is not here may be on the host that submitted the job, so nothing is said of it. */
static void add_file(void *context, const struct log_file *file)
{
    struct reading *reading = context;
    if (!file) {
        reading->fetch->status = STATUS_TIMEOUT;
        return;
    }
    if (file->access == LOG_READ)
        *VEC_ADD(reading->prober->snapshot->arena, &reading->log.files) = *file;
    read_next(reading);
}

void pbs_start_log(struct prober *prober, struct fetch *fetch)
{
    struct snapshot *snapshot = prober->snapshot;
    const struct job *job = snapshot_job(snapshot, fetch->key);
    struct reading *reading = reading_new(prober, fetch);
    /* The owner chose these paths, so staff do not follow them. */
    if (job && !job->is_foreign && !snapshot->is_for_other &&
        job->copy_back.status == STAGE_OUT_COPIED) {
        const struct copy_back *files = &job->copy_back;
        if (!str_eq(files->joined, "eo") && str_after(files->output.path, "/"))
            strings_add(snapshot->arena, &reading->paths, files->output.path);
        if (!str_eq(files->joined, "oe") && str_after(files->error.path, "/"))
            strings_add_new(snapshot->arena, &reading->paths, files->error.path);
    }
    read_next(reading);
}

/* The file is only a hint at the node's own, so the lack of it is no failure. */
static void add_home(void *context, const struct log_file *file)
{
    const struct reading *reading = context;
    struct snapshot *snapshot = reading->prober->snapshot;
    reading->fetch->status = STATUS_OK;
    for (size_t i = 0; file && i < file->lines.count; i++) {
        const char *home = str_after(file->lines.items[i].text, "PBS_HOME=");
        home = str_after(home, "/") ? str_until(snapshot->arena, home, " \t\r") : NULL;
        if (home && str_shell_word(snapshot->arena, home) == home)
            snapshot->pbs.home = home;
    }
}

void pbs_start_home(struct prober *prober, struct fetch *fetch)
{
    const char *path = getenv("PBS_CONF_FILE");
    file_ends_start(&prober->runner, str_empty(path) ? "/etc/pbs.conf" : path, NULL, add_home,
                    reading_new(prober, fetch));
}
