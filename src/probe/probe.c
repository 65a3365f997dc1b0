#include "probe/probe.h"

#include "probe/gpu.h"

#include "probe/caches.h"

#include "probe/environment.h"
#include "probe/groups.h"
#include "probe/pbs.h"
#include "probe/quota.h"
#include "probe/slurm.h"
#include "probe/ssh.h"
#include "probe/submitter.h"
#include "probe/user_name.h"
#include "probe/volume.h"

#include <stdlib.h>
#include <sys/random.h>

static const struct {
    enum probe probe;
    bool needs_slurm;
    probe_start_fn *start;
} sources[SOURCE_COUNT] = {
    [SOURCE_JOBS] = {PROBE_JOBS, true, slurm_start_jobs},
    [SOURCE_JOB] = {PROBE_JOBS, true, slurm_start_jobs},

    [SOURCE_HISTORY] = {PROBE_ACCOUNTING, true, slurm_start_history},
    [SOURCE_PAST_JOB] = {PROBE_ACCOUNTING, true, slurm_start_history},
    [SOURCE_STEPS] = {PROBE_ACCOUNTING, true, slurm_start_history},
    [SOURCE_LOG] = {PROBE_JOBS, true, slurm_start_log},
    [SOURCE_USER_NAME] = {PROBE_ACCOUNTING, false, user_name_start},

    [SOURCE_PARTITIONS] = {PROBE_PARTITIONS, true, slurm_start_partitions},
    [SOURCE_NODES] = {PROBE_PARTITIONS, true, slurm_start_nodes},
    [SOURCE_RESERVATIONS] = {PROBE_PARTITIONS, true, slurm_start_reservations},
    [SOURCE_LIMITS] = {PROBE_PARTITIONS, true, slurm_start_limits},
    [SOURCE_GRANTS] = {PROBE_ACCOUNTING, true, slurm_start_grants},
    [SOURCE_GROUPS] = {PROBE_PARTITIONS, false, groups_start},

    [SOURCE_PBS_HOME] = {PROBE_JOBS, false, pbs_start_home},

    [SOURCE_GPU_SHELL] = {PROBE_GPU, false, gpu_start_shell},
    [SOURCE_GPU_TOOL] = {PROBE_GPU, false, gpu_start_tool},

    [SOURCE_PATH] = {PROBE_NONE, false, submitter_start_path},
    [SOURCE_SOURCE_CODE] = {PROBE_NONE, false, submitter_start_path},
    [SOURCE_RELEASE] = {PROBE_PARTITIONS, true, submitter_start_release},

    [SOURCE_VOLUME] = {PROBE_QUOTA, false, volume_start},
    [SOURCE_QUOTA] = {PROBE_QUOTA, false, quota_start},
    [SOURCE_CACHES] = {PROBE_QUOTA, false, caches_start},
    [SOURCE_QUOTA_FILE] = {PROBE_QUOTA, false, quota_start_ondemand},

    [SOURCE_VARIABLES] = {PROBE_ENVIRONMENT, false, variables_start},
    [SOURCE_MODULES] = {PROBE_ENVIRONMENT, false, modules_start},
    [SOURCE_SSH_FILES] = {PROBE_ENVIRONMENT, false, ssh_files_start},
    [SOURCE_STARTUP_FILES] = {PROBE_ENVIRONMENT, false, startup_files_start},
    [SOURCE_ENFORCEMENT] = {PROBE_ENVIRONMENT, true, slurm_start_enforcement},
    [SOURCE_HTTP] = {PROBE_HTTP, false, http_start},

    [SOURCE_SSH_VIEW] = {PROBE_SSH, false, ssh_start_view},
    [SOURCE_SSH_TRIAL] = {PROBE_SSH, false, ssh_start_trial},
    [SOURCE_COPY_VIEW] = {PROBE_COPY_BACK, false, ssh_start_view},
    [SOURCE_COPY_TRIAL] = {PROBE_COPY_BACK, false, ssh_start_trial},
};

enum probe probe_of(enum source source)
{
    return sources[source].probe;
}

bool probe_is_local(enum source source)
{
    return sources[source].probe == PROBE_NONE;
}

/* What takes the place of a source that needs Slurm. */
static probe_start_fn *const pbs_sources[SOURCE_COUNT] = {
    [SOURCE_JOBS] = pbs_start_jobs,    [SOURCE_JOB] = pbs_start_job,
    [SOURCE_HISTORY] = pbs_start_jobs, [SOURCE_PAST_JOB] = pbs_start_job,
    [SOURCE_LOG] = pbs_start_log,      [SOURCE_PARTITIONS] = pbs_start_queues,
    [SOURCE_NODES] = pbs_start_nodes,  [SOURCE_LIMITS] = pbs_start_server,
};

const char *probe_search_path(struct arena *arena, const struct settings *settings)
{
    const char *path = getenv("PATH");
    path = path ? path : "/usr/bin:/bin";
    if (settings->scheduler_path)
        return arena_printf(arena, "%s:%s", settings->scheduler_path, path);
    return path;
}

struct prober prober_new(struct snapshot *snapshot, const struct settings *settings)
{
    struct arena *arena = snapshot->arena;
    uint32_t nonce = 0;
    if (getrandom(&nonce, sizeof nonce, GRND_NONBLOCK) < 0)
        nonce = (uint32_t)run_clock_ms();
    return (struct prober){
        .snapshot = snapshot,
        .settings = settings,
        .runner = {.arena = arena,
                   .search_path = probe_search_path(arena, settings),
                   .deadline = run_clock_ms() + settings->deadline_ms,
                   .alarm = run_clock_ms() + settings->deadline_ms / 4},
        .separator = arena_printf(arena, "|%08x|", nonce),
    };
}

/* What can be fetched only about somebody. */
static bool needs_user(const struct fetch *fetch)
{
    return fetch->source == SOURCE_JOBS || fetch->source == SOURCE_HISTORY ||
           fetch->probe == PROBE_QUOTA || fetch->probe == PROBE_ENVIRONMENT;
}

void probe_start(struct prober *prober, enum source source, const char *key)
{
    struct snapshot *snapshot = prober->snapshot;
    struct fetch *fetch = arena_alloc(snapshot->arena, sizeof *fetch);
    *fetch = (struct fetch){source, arena_strdup(snapshot->arena, key), sources[source].probe,
                            STATUS_PENDING, NULL};
    *VEC_ADD(snapshot->arena, &snapshot->fetches) = fetch;
    if (prober->settings->probes_off & BIT(fetch->probe))
        fetch->status = STATUS_OFF;
    else if (snapshot->is_for_other && !snapshot->user && needs_user(fetch))
        /* Nobody has no jobs, and that is known. */
        fetch->status =
            source == SOURCE_JOBS || source == SOURCE_HISTORY ? STATUS_OK : STATUS_UNAVAILABLE;
    else if (snapshot->scheduler == SCHEDULER_PBS && pbs_sources[source] && !snapshot->unsupported)
        pbs_sources[source](prober, fetch);
    else if (sources[source].needs_slurm &&
             (snapshot->scheduler != SCHEDULER_SLURM || snapshot->unsupported))
        fetch->status = STATUS_UNAVAILABLE;
    else
        sources[source].start(prober, fetch);
}

void probe_settle(struct fetch *fetch, struct task *task)
{
    const struct strings complaints = str_split(task->err.arena, buf_text(&task->err), "\n");
    if (task->outcome == RUN_EXITED && task->exit_status == 0)
        fetch->status = STATUS_OK;
    else if (task->outcome == RUN_NOT_FOUND)
        fetch->status = STATUS_UNAVAILABLE;
    else if (task->outcome == RUN_TIMED_OUT)
        fetch->status = STATUS_TIMEOUT;
    else
        fetch->status = STATUS_FAILED;
    if (fetch->status == STATUS_FAILED && complaints.count)
        fetch->detail = complaints.items[complaints.count - 1];
}
