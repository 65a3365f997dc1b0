/* sacct */
#include "probe/slurm.h"

#include "base/map.h"
#include "read/submission.h"

#include <string.h>
#include <unistd.h>

enum field {
    ID,
    NUMBER,
    STATE,
    EXIT_STATUS,
    WORST_STEP,
    USER,
    USER_ID,
    PARTITION,
    ACCOUNT,
    QOS,
    START,
    END,
    ELAPSED,
    TIME_LIMIT,
    RESOURCES,
    NODES,
    TASKS,
    CPU_TIME,
    LARGEST_TASK,
    ALL_TASKS,
    WORK_DIR,
    SUBMIT_LINE,
    NAME,
    FIELD_COUNT,
};

static const char *const fields[FIELD_COUNT + 1] = {
    [ID] = "JobID",
    [NUMBER] = "JobIDRaw",
    [STATE] = "State",
    [EXIT_STATUS] = "ExitCode",
    [WORST_STEP] = "DerivedExitCode",
    [USER] = "User",
    [USER_ID] = "UID",
    [PARTITION] = "Partition",
    [ACCOUNT] = "Account",
    [QOS] = "QOS",
    [START] = "Start",
    [END] = "End",
    [ELAPSED] = "ElapsedRaw",
    [TIME_LIMIT] = "TimelimitRaw",
    [RESOURCES] = "AllocTRES",
    [NODES] = "NodeList",
    [TASKS] = "NTasks",
    [CPU_TIME] = "TotalCPU",
    [LARGEST_TASK] = "MaxRSS",
    [ALL_TASKS] = "TRESUsageInTot",
    [WORK_DIR] = "WorkDir",
    [SUBMIT_LINE] = "SubmitLine",
    [NAME] = "JobName",
};

/* Cancelled, completed, failed, timeout, out of memory, node fail, preempted, boot fail and
 * deadline. Leaving out waiting jobs makes the query many times cheaper. */
static const char ended_states[] = "--state=CA,CD,F,TO,OOM,NF,PR,BF,DL";

/* Where nothing was measured, sacct prints zero. */
static int64_t measured(int64_t amount)
{
    return amount > 0 && amount != UNLIMITED ? amount : UNKNOWN;
}

static int64_t read_cpu_ms(const char *text)
{
    const int64_t whole = units_multiply(units_parse_clock(text), 1000);
    const char *point = measured(whole) != UNKNOWN || whole == 0 ? strchr(text, '.') : NULL;
    int64_t fraction = 0;
    if (point && strlen(point) == strlen(".000"))
        str_to_number(point + 1, &fraction);
    return measured(whole + fraction);
}

static struct resources resources_of(struct arena *arena, const char *listed)
{
    struct job holder = job_named("");
    slurm_read_resources(arena, listed, &holder);
    return holder.resources;
}

static int64_t used_memory(struct arena *arena, const char *usage)
{
    const struct strings items = str_split(arena, usage, ",");
    VEC_EACH (item, &items)
        if (str_after(*item, "mem="))
            return measured(units_parse_size(str_after(*item, "mem="), 1));
    return UNKNOWN;
}

static struct step read_step(struct arena *arena, const char *const *values)
{
    const struct resources given = resources_of(arena, values[RESOURCES]);
    const char *suffix = strchr(values[ID], '.') + 1;
    return (struct step){
        .id = values[ID],
        .is_launched = *suffix >= '0' && *suffix <= '9',
        .ending = slurm_ending(str_until(arena, values[STATE], " ")),
        .exit = slurm_read_exit(values[EXIT_STATUS]),
        .start = units_parse_count(values[START]),
        .end = units_parse_count(values[END]),
        .tasks = units_parse_count(values[TASKS]),
        .nodes = given.nodes,
        .memory = given.memory,
        .largest_task = measured(units_parse_size(values[LARGEST_TASK], 1)),
        .all_tasks = used_memory(arena, values[ALL_TASKS]),
    };
}

static struct job read_job(struct arena *arena, const char *const *values)
{
    struct job job = job_named(values[ID]);
    /* For some seconds a very short job is a stub, with no partition and a made-up name. */
    const bool is_stub = !values[PARTITION];
    job.is_from_accounting = true;
    job.number = values[NUMBER];
    job.family = str_until(arena, job.id, "_+");
    job.name = is_stub ? NULL : values[NAME];
    job.user = values[USER];
    job.user_id = values[USER_ID];
    job.partition = values[PARTITION];
    job.account = values[ACCOUNT];
    job.qos = values[QOS];
    job.start = units_parse_count(values[START]);
    job.end = units_parse_count(values[END]);
    job.elapsed = units_parse_count(values[ELAPSED]);
    job.time_limit = units_multiply(units_parse_count(values[TIME_LIMIT]), MINUTE);
    job.resources = resources_of(arena, values[RESOURCES]);
    job.nodes = str_eq(values[NODES], "None assigned") ? NULL : values[NODES];
    job.work_dir = values[WORK_DIR];
    job.is_batch = !values[SUBMIT_LINE] || submission_read(arena, values[SUBMIT_LINE]).is_sbatch;
    job.outcome.exit = slurm_read_exit(values[EXIT_STATUS]);
    job.outcome.worst_step = slurm_read_exit(values[WORST_STEP]);
    job.outcome.code_may_lack_128 = true;
    job.outcome.canceller = str_after(values[STATE], "CANCELLED by ");
    job.outcome.submit_line = values[SUBMIT_LINE];
    job.outcome.cpu_ms = read_cpu_ms(values[CPU_TIME]);
    slurm_read_state(str_until(arena, values[STATE], " "), &job);
    return job;
}

/* A record with steps replaces one without. */
static void keep(struct snapshot *snapshot, const struct fetch *fetch, const struct jobs *found)
{
    struct map known = {.arena = snapshot->arena};
    struct jobs added = {0};
    VEC_EACH (job, &snapshot->accounted)
        map_put(&known, job->number)->value = job;
    VEC_EACH (job, found) {
        job->outcome.is_measured = fetch->source == SOURCE_STEPS;
        job->is_foreign =
            fetch->source != SOURCE_HISTORY && job->user && !str_eq(job->user, snapshot->user);
        struct job *earlier = map_get(&known, job->number);
        if (!earlier)
            *VEC_ADD(snapshot->arena, &added) = *job;
        else if (job->outcome.is_measured)
            *earlier = *job;
    }
    VEC_EACH (job, &added)
        *VEC_ADD(snapshot->arena, &snapshot->accounted) = *job;
}

bool slurm_parse_history(struct snapshot *snapshot, const struct fetch *fetch, const char *output,
                         const char *separator)
{
    struct arena *arena = snapshot->arena;
    struct jobs found = {0};
    const char *values[FIELD_COUNT];
    for (int got; (got = slurm_next_record(arena, &output, separator, values, FIELD_COUNT));) {
        if (got < 0 || !values[ID] || !values[NUMBER] || !values[STATE])
            return false;
        struct job *last = found.count ? &found.items[found.count - 1] : NULL;
        if (strchr(values[ID], '.')) {
            if (last && str_after(str_after(values[NUMBER], last->number), "."))
                *VEC_ADD(arena, &last->outcome.steps) = read_step(arena, values);
        } else if (slurm_is_id(values[ID]) && slurm_is_id(values[NUMBER])) {
            *VEC_ADD(arena, &found) = read_job(arena, values);
        } else {
            return false;
        }
    }
    keep(snapshot, fetch, &found);
    return true;
}

void slurm_start_history(struct prober *prober, struct fetch *fetch)
{
    struct arena *arena = prober->snapshot->arena;
    const char *user = prober->snapshot->user;
    const struct strings names = strings_of(arena, fields);
    const char *const common[] = {"sacct",
                                  "-np",
                                  "--noconvert",
                                  "--delimiter",
                                  prober->separator,
                                  "-o",
                                  strings_join(arena, &names, ","),
                                  NULL};
    struct strings argv = strings_of(arena, common);
    /* Steps cost the database one more query for each job. */
    if (fetch->source != SOURCE_STEPS)
        strings_add(arena, &argv, "-X");
    if (fetch->key) {
        strings_add(arena, &argv,
                    arena_printf(arena, "--jobs=%s", str_until(arena, fetch->key, "+")));
    } else {
        strings_add(arena, &argv,
                    user ? arena_printf(arena, "--user=%s", user)
                         : arena_printf(arena, "--user=%u", getuid()));
        const long long days = prober->settings->history_days;
        strings_add(arena, &argv, arena_printf(arena, "--starttime=now-%llddays", days ? days : 1));
        strings_add(arena, &argv, "--endtime=now");
        strings_add(arena, &argv, ended_states);
    }
    strings_add(arena, &argv, NULL);
    slurm_run(prober, fetch, argv.items, slurm_parse_history);
}
