/* One job's attributes. */
#include "probe/pbs.h"

#include <string.h>
#include <time.h>

enum { SUBSTATE_DELETED = 91, SUBSTATE_FAILED = 93, SIGNAL_BASE = 256 };

static const struct {
    const char *letters;
    enum job_state state;
} states[] = {
    {"QHWT", JOB_WAITING}, {"RB", JOB_RUNNING}, {"SU", JOB_SUSPENDED},
    {"E", JOB_FINISHING},  {"FX", JOB_ENDED},
};

/* Any other negative Exit_status is a plain failure. */
static const struct {
    int64_t code;
    enum ending ending;
} endings[] = {
    {-4, ENDING_NODE_FAILURE},   {-5, ENDING_NODE_FAILURE},  {-6, ENDING_NODE_FAILURE},
    {-14, ENDING_NODE_FAILURE},  {-20, ENDING_NODE_FAILURE}, {-26, ENDING_OUT_OF_MEMORY},
    {-27, ENDING_OUT_OF_MEMORY}, {-28, ENDING_TIME_LIMIT},   {-29, ENDING_TIME_LIMIT},
    {-30, ENDING_NODE_FAILURE},
};

static int64_t time_of(const struct pbs_record *record, const char *name)
{
    const char *text = pbs_value(record, name);
    struct tm parts = {0};
    if (text && strptime(text, "%a %b %d %H:%M:%S %Y", &parts))
        return timegm(&parts);
    return units_parse_count(text);
}

static struct destination destination_of(struct arena *arena, const char *text)
{
    const char *colon = text ? strchr(text, ':') : NULL;
    if (!colon || *text == '/')
        return (struct destination){NULL, text};
    return (struct destination){str_until(arena, text, ":"), colon + 1};
}

/* exec_host is like node01/0*2+node02/0. */
static void read_places(struct arena *arena, const struct pbs_record *record, struct job *job)
{
    const struct strings chunks = str_split(arena, pbs_value(record, "exec_host"), "+");
    struct strings hosts = {0};
    VEC_EACH (chunk, &chunks)
        strings_add_new(arena, &hosts, str_until(arena, *chunk, "/:"));
    job->nodes = hosts.count ? strings_join(arena, &hosts, ",") : NULL;
    const char *status = pbs_value(record, "Stageout_status");
    job->copy_back = (struct copy_back){
        .node = hosts.count && host_is_valid(hosts.items[0]) ? hosts.items[0] : NULL,
        .submit_host = pbs_value(record, "Submit_Host"),
        .output = destination_of(arena, pbs_value(record, "Output_Path")),
        .error = destination_of(arena, pbs_value(record, "Error_Path")),
        .status = !status               ? STAGE_OUT_UNTOLD
                  : str_eq(status, "0") ? STAGE_OUT_FAILED
                                        : STAGE_OUT_COPIED,
        .joined = pbs_value(record, "Join_Path"),
        .kept = pbs_value(record, "Keep_Files"),
    };
    job->work_dir = pbs_value(record, "jobdir");
    job->output_log = job->copy_back.output.path;
}

static void read_request(struct arena *arena, const struct pbs_record *record, struct job *job)
{
    struct buf listed = {.arena = arena};
    VEC_EACH (attribute, &record->attributes) {
        const char *name = str_after(attribute->name, "Resource_List.");
        if (name)
            buf_join(&listed, ",", arena_printf(arena, "%s=%s", name, attribute->value));
    }
    const int64_t gpus = pbs_number(record, "Resource_List.ngpus");
    job->resources = (struct resources){.cpus = pbs_number(record, "Resource_List.ncpus"),
                                        .memory = pbs_number(record, "Resource_List.mem"),
                                        .nodes = pbs_number(record, "Resource_List.nodect"),
                                        .gpus = gpus > 0 ? gpus : 0,
                                        .listed = buf_text(&listed)};
    job->select = pbs_value(record, "Resource_List.select");
    job->time_limit = pbs_number(record, "Resource_List.walltime");
    const char *host = job->select ? strstr(job->select, ":host=") : NULL;
    job->required_nodes = host ? str_until(arena, host + strlen(":host="), ":+") : NULL;
    /* Sites count GPUs under other names too, or give them with the whole node. */
    const char *all = job->resources.listed;
    job->claims_no_gpu = job->select && !strstr(all, "excl") && !strstr(all, "accelerator") &&
                         (gpus == 0 || !strstr(all, "gpu"));
}

static enum ending ending_of(const struct pbs_record *record, const struct job *job)
{
    const struct outcome *outcome = &job->outcome;
    const int64_t substate = pbs_number(record, "substate");
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (endings[i].code == outcome->pbs_code)
            return endings[i].ending;
    if (substate == SUBSTATE_DELETED || outcome->canceller || job->cause == WAIT_DEPENDENCY_NEVER)
        return ENDING_CANCELLED;
    if (substate == SUBSTATE_FAILED || outcome->pbs_code || outcome->exit.code > 0 ||
        outcome->exit.signal)
        return ENDING_FAILED;
    return outcome->exit.code == 0 ? ENDING_COMPLETED : ENDING_UNKNOWN;
}

static void read_outcome(struct arena *arena, const struct pbs_record *record, struct job *job)
{
    struct outcome *outcome = &job->outcome;
    const char *status = pbs_value(record, "Exit_status");
    int64_t code = 0;
    if (str_to_number(str_after(status, "-"), &code))
        outcome->exit.code = outcome->pbs_code = -code;
    else if (str_to_number(status, &code) && code > SIGNAL_BASE)
        outcome->exit = (struct exit_status){.signal = code % (SIGNAL_BASE / 2)};
    else
        outcome->exit.code = units_parse_count(status);
    const char *by = job->reason ? strstr(job->reason, "terminated by ") : NULL;
    outcome->canceller = by ? str_until(arena, by + strlen("terminated by "), "@ ") : NULL;
    /* The server deletes such a job in silence, and calls it finished. */
    if (!status && !job->nodes && job->dependency && !job_task_index(job) &&
        pbs_number(record, "substate") != SUBSTATE_DELETED)
        job->cause = WAIT_DEPENDENCY_NEVER;
    outcome->ending = ending_of(record, job);
    job->end = time_of(record, "obittime");
    job->end = job->end > 0 ? job->end : time_of(record, "mtime");
}

/* From "afterok:16.server@server,beforeok:30.server@server", only what this job waits for. */
static const char *dependency_of(struct arena *arena, const char *depend)
{
    struct buf links = {.arena = arena};
    const struct strings items = str_split(arena, depend, ",");
    VEC_EACH (item, &items) {
        const struct strings words = str_split(arena, *item, ":");
        for (size_t i = 1; i < words.count && str_after(*item, "after"); i++)
            if (pbs_id_is_valid(str_until(arena, words.items[i], "@")))
                buf_join(&links, ",",
                         arena_printf(arena, "%s:%s", words.items[0],
                                      str_until(arena, words.items[i], "@")));
    }
    return links.length ? buf_text(&links) : NULL;
}

static void read_identity(struct arena *arena, const struct pbs_record *record, struct job *job)
{
    const char *owner = pbs_value(record, "Job_Owner");
    const char *close = strchr(job->id, ']');
    job->number = str_until(arena, job->id, ".");
    if (close)
        job->family = arena_printf(arena, "%s[%s", str_until(arena, job->id, "["), close);
    job->name = pbs_value(record, "Job_Name");
    job->user = job->user_id = owner ? str_until(arena, owner, "@") : NULL;
    job->is_batch = !pbs_value(record, "interactive");
    job->partition = pbs_value(record, "queue");
    const char *queued = str_after(pbs_value(record, "array_state_count"), "Queued:");
    if (queued && job->state == JOB_WAITING && !job_task_index(job))
        str_scan_number(&queued, &job->waiting_tasks);
}

struct job pbs_read_job(struct arena *arena, const struct pbs_record *record)
{
    struct job job = job_named(record->name);
    job.state_name = pbs_value(record, "job_state");
    for (size_t i = 0; i < COUNT_OF(states); i++)
        if (strlen(job.state_name) == 1 && strchr(states[i].letters, *job.state_name))
            job.state = states[i].state;
    job.reason = pbs_value(record, "comment");
    job.dependency = dependency_of(arena, pbs_value(record, "depend"));
    job.submitted = time_of(record, "ctime");
    job.eligible = time_of(record, "Execution_Time");
    job.start = time_of(record, job.state == JOB_WAITING ? "estimated.start_time" : "stime");
    job.elapsed = pbs_number(record, "resources_used.walltime");
    read_identity(arena, record, &job);
    read_request(arena, record, &job);
    read_places(arena, record, &job);
    if (job.state == JOB_WAITING)
        pbs_read_reason(arena, record, &job);
    else if (job.state == JOB_ENDED || job.state == JOB_FINISHING)
        read_outcome(arena, record, &job);
    const char *arguments = pbs_value(record, "Submit_arguments");
    job.outcome.submit_line = arguments ? arena_printf(arena, "qsub %s", arguments) : NULL;
    return job;
}
