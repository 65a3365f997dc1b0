/* squeue */
#include "probe/slurm.h"

#include <string.h>

enum field {
    ID,
    NUMBER,
    ARRAY,
    HETEROGENEOUS,
    STATE,
    REASON,
    PARTITION,
    ACCOUNT,
    QOS,
    USER,
    IS_BATCH,
    RESOURCES,
    PER_NODE,
    PER_JOB,
    PER_TASK,
    PER_SOCKET,
    SHARING,
    TASKS,
    TASKS_PER_NODE,
    MIN_CPUS,
    MAX_NODES,
    MIN_MEMORY,
    TIME_LIMIT,
    ELAPSED,
    SUBMITTED,
    ELIGIBLE,
    START,
    END,
    DEPENDENCY,
    RESERVATION,
    FEATURES,
    REQUIRED_NODES,
    NODES,
    NAME,
    USER_ID,
    EXIT_STATUS,
    WORST_STEP,
    RESTARTS,
    WORK_DIR,
    SCRIPT,
    OUTPUT_LOG,
    ERROR_LOG,
    FIELD_COUNT,
};

static const char *const fields[FIELD_COUNT] = {
    [ID] = "JobArrayID",
    [NUMBER] = "JobID",
    [ARRAY] = "ArrayJobID",
    [HETEROGENEOUS] = "HetJobID",
    [STATE] = "State",
    [REASON] = "Reason",
    [PARTITION] = "Partition",
    [ACCOUNT] = "Account",
    [QOS] = "QOS",
    [USER] = "UserName",
    [IS_BATCH] = "BatchFlag",
    [RESOURCES] = "tres-alloc",
    [PER_NODE] = "tres-per-node",
    [PER_JOB] = "tres-per-job",
    [PER_TASK] = "tres-per-task",
    [PER_SOCKET] = "tres-per-socket",
    [SHARING] = "OverSubscribe",
    [TASKS] = "NumTasks",
    [TASKS_PER_NODE] = "NTPerNode",
    [MIN_CPUS] = "MinCpus",
    [MAX_NODES] = "MaxNodes",
    [MIN_MEMORY] = "MinMemory",
    [TIME_LIMIT] = "TimeLimit",
    [ELAPSED] = "TimeUsed",
    [SUBMITTED] = "SubmitTime",
    [ELIGIBLE] = "EligibleTime",
    [START] = "StartTime",
    [END] = "EndTime",
    [DEPENDENCY] = "Dependency",
    [RESERVATION] = "Reservation",
    [FEATURES] = "Feature",
    [REQUIRED_NODES] = "ReqNodes",
    [NODES] = "NodeList",
    [NAME] = "Name",
    [USER_ID] = "UserID",
    [EXIT_STATUS] = "exit_code",
    [WORST_STEP] = "DerivedEC",
    [RESTARTS] = "RestartCnt",
    [WORK_DIR] = "WorkDir",
    [SCRIPT] = "Command",
    [OUTPUT_LOG] = "StdOut",
    [ERROR_LOG] = "StdErr",
};

void slurm_read_resources(struct arena *arena, const char *listed, struct job *job)
{
    struct resources *resources = &job->resources;
    int64_t typed_gpus = 0;
    const struct strings items = str_split(arena, listed, ",");
    resources->listed = listed;
    VEC_EACH (item, &items) {
        const char *value = strchr(*item, '=') ? strchr(*item, '=') + 1 : NULL;
        const int64_t amount = units_parse_size(value, str_after(*item, "mem=") ? MIB : 1);
        if (str_after(*item, "cpu=")) {
            resources->cpus = amount;
        } else if (str_after(*item, "mem=")) {
            resources->memory = amount;
        } else if (str_after(*item, "node=")) {
            resources->nodes = amount;
        } else if (str_after(*item, "gres/gpu=") && amount > 0) {
            resources->gpus = amount;
        } else if (str_after(*item, "gres/gpu:") && amount > 0) {
            resources->gpu_type = str_until(arena, str_after(*item, "gres/gpu:"), "=");
            typed_gpus = amount;
        }
    }
    /* The typed count repeats the plain one. */
    resources->gpus = resources->gpus ? resources->gpus : typed_gpus;
}

/* Where GPUs are not accounted, only "gres:gpu:a100:2" ("gres/gpu..." from 23.11) shows them. */
static void read_gpus_per_node(struct arena *arena, const char *per_node, struct job *job)
{
    const struct strings requests = str_split(arena, per_node, ",");
    VEC_EACH (request, &requests) {
        const struct strings parts = str_split(arena, *request, ":/=");
        const size_t at = parts.count && str_eq(parts.items[0], "gres");
        if (parts.count <= at || !str_eq(parts.items[at], "gpu"))
            continue;
        int64_t count = 1;
        const bool has_count = str_to_number(parts.items[parts.count - 1], &count);
        if (!job->resources.gpu_type && parts.count > at + 1 + has_count)
            job->resources.gpu_type = parts.items[at + 1];
        if (!job->resources.gpus && job->resources.nodes > 0)
            job->resources.gpus = units_multiply(count, job->resources.nodes);
        job->has_gpus_per_node = true;
    }
}

/* Where GPUs are not accounted, `--gpus` and its kin are missing from the list of resources. A job
 * that takes whole nodes gets their GPUs unasked. */
static bool claims_no_gpu(struct arena *arena, const char *const *values)
{
    static const enum field requests[] = {RESOURCES, PER_NODE, PER_JOB, PER_TASK, PER_SOCKET};
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        const struct strings words = str_split(arena, values[requests[i]], ",:/=");
        if (strings_has(&words, "gpu") || strings_has(&words, "shard") ||
            strings_has(&words, "mps"))
            return false;
    }
    return !str_eq(values[SHARING], "NO");
}

/* MinMemory does not say whether it is per CPU or per node, but the total does. */
static void read_memory(const char *least, struct job *job)
{
    const int64_t amount = units_parse_size(least, MIB);
    const struct resources *total = &job->resources;
    if (amount > 0 && total->cpus > total->nodes &&
        units_multiply(amount, total->cpus) == total->memory)
        job->memory_per_cpu = amount;
    else if (amount > 0)
        job->memory_per_node = amount;
}

static struct job read_job(struct arena *arena, const char *const *values)
{
    struct job job = job_named(values[ID]);
    job.number = values[NUMBER];
    job.family = values[HETEROGENEOUS] ? values[HETEROGENEOUS] : values[ARRAY];
    job.name = values[NAME];
    job.user = values[USER];
    job.is_batch = !str_eq(values[IS_BATCH], "0");
    job.outcome.exit = slurm_read_exit(values[EXIT_STATUS]);
    job.outcome.worst_step = slurm_read_exit(values[WORST_STEP]);
    job.nodes = values[NODES];
    slurm_read_state(values[STATE], &job);
    job.reason = values[REASON];
    job.partition = values[PARTITION];
    job.account = values[ACCOUNT];
    job.qos = values[QOS];
    job.tasks = units_parse_count(values[TASKS]);
    job.tasks_per_node = units_parse_count(values[TASKS_PER_NODE]);
    job.min_cpus_per_node = units_parse_count(values[MIN_CPUS]);
    job.max_nodes = units_parse_count(values[MAX_NODES]);
    job.max_nodes = job.max_nodes > 0 ? job.max_nodes : UNLIMITED;
    job.time_limit = units_parse_clock(values[TIME_LIMIT]);
    job.elapsed = units_parse_clock(values[ELAPSED]);
    job.submitted = units_parse_count(values[SUBMITTED]);
    job.eligible = units_parse_count(values[ELIGIBLE]);
    job.start = units_parse_count(values[START]);
    job.end = units_parse_count(values[END]);
    job.dependency = values[DEPENDENCY];
    job.reservation = values[RESERVATION];
    job.features = values[FEATURES];
    job.required_nodes = values[REQUIRED_NODES];
    job.user_id = values[USER_ID];
    job.restarts = units_parse_count(values[RESTARTS]);
    job.work_dir = values[WORK_DIR];
    job.script = values[SCRIPT];
    job.output_log = values[OUTPUT_LOG];
    job.error_log = values[ERROR_LOG];
    if (job.state == JOB_FINISHING && str_eq(job.reason, "TimeLimit"))
        job.outcome.ending = ENDING_TIME_LIMIT;
    if (job.state == JOB_ENDED && str_eq(job.reason, "DependencyNeverSatisfied"))
        job.cause = WAIT_DEPENDENCY_NEVER;
    slurm_read_resources(arena, values[RESOURCES], &job);
    read_gpus_per_node(arena, values[PER_NODE], &job);
    job.claims_no_gpu = claims_no_gpu(arena, values);
    job.takes_whole_nodes = str_eq(values[SHARING], "NO");
    read_memory(values[MIN_MEMORY], &job);
    if (job.state == JOB_WAITING)
        slurm_read_reason(&job);
    return job;
}

bool slurm_is_id(const char *text)
{
    return text && *text >= '0' && *text <= '9' && !text[strspn(text, "0123456789_+[],-:%")];
}

bool slurm_parse_jobs(struct snapshot *snapshot, const struct fetch *fetch, const char *output,
                      const char *separator)
{
    struct arena *arena = snapshot->arena;
    struct jobs found = {0};
    const char *values[FIELD_COUNT];
    for (int got; (got = slurm_next_record(arena, &output, separator, values, FIELD_COUNT));) {
        if (got < 0 || !values[STATE])
            return false;
        const struct job job = read_job(arena, values);
        if (!slurm_is_id(job.id) || !slurm_is_id(job.number) || !slurm_is_id(job.family))
            return false;
        *VEC_ADD(arena, &found) = job;
    }
    const size_t known = snapshot->jobs.count;
    VEC_EACH (job, &found) {
        bool is_new = true;
        for (size_t i = 0; i < known && is_new; i++)
            is_new = !str_eq(snapshot->jobs.items[i].number, job->number);
        job->is_foreign = fetch->source == SOURCE_JOB && !str_eq(job->user, snapshot->user);
        if (is_new)
            *VEC_ADD(arena, &snapshot->jobs) = *job;
    }
    return true;
}

void slurm_start_jobs(struct prober *prober, struct fetch *fetch)
{
    const struct snapshot *snapshot = prober->snapshot;
    struct arena *arena = snapshot->arena;
    const char *which = "--me";
    if (fetch->key) /* the whole family: squeue ignores the "+1" of a component */
        which = arena_printf(arena, "--jobs=%s", str_until(arena, fetch->key, "_+"));
    else if (snapshot->is_for_other)
        which = arena_printf(arena, "--user=%s", snapshot->user);
    const char *format = slurm_format(arena, fields, FIELD_COUNT, prober->separator);
    const char *const argv[] = {"squeue", "-a",  "-h", "-t",   "all", "-S",
                                "i",      which, "-O", format, NULL};
    slurm_run(prober, fetch, argv, slurm_parse_jobs);
}
