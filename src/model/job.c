#include "model/job.h"

#include <string.h>

enum { MAX_ID_DIGITS = 10 };

struct job job_named(const char *id)
{
    return (struct job){
        .id = id,
        .family = id,
        .number = id,
        .resources = {.cpus = UNKNOWN, .memory = UNKNOWN, .nodes = UNKNOWN},
        .tasks = UNKNOWN,
        .min_cpus_per_node = UNKNOWN,
        .max_nodes = UNKNOWN,
        .time_limit = UNKNOWN,
        .elapsed = UNKNOWN,
        .submitted = UNKNOWN,
        .eligible = UNKNOWN,
        .start = UNKNOWN,
        .end = UNKNOWN,
        .outcome = {.exit.code = UNKNOWN, .worst_step.code = UNKNOWN, .cpu_ms = UNKNOWN},
    };
}

static const char *skip_id_number(const char *text)
{
    const size_t length = strspn(text, "0123456789");
    return length && length <= MAX_ID_DIGITS ? text + length : NULL;
}

bool job_id_is_valid(const char *text)
{
    const char *rest = skip_id_number(text);
    if (rest && (*rest == '_' || *rest == '+'))
        rest = skip_id_number(rest + 1);
    return rest && !*rest;
}

/* Counts the tasks of "7_[1,3-9:2%2]" that lie from `first` to `last`. */
static int64_t tasks_between(const char *id, int64_t first, int64_t last)
{
    int64_t count = 0;
    for (const char *at = strchr(id, '['); at && (*at == '[' || *at == ',');) {
        int64_t range[] = {0, UNKNOWN, 1}; /* low-high:step */
        for (size_t i = 0; i < COUNT_OF(range) && (i == 0 || *at == " -:"[i]); i++) {
            at++;
            if (!str_scan_number(&at, &range[i]) || range[i] > INT32_MAX || range[2] == 0)
                return count;
        }
        const int64_t step = range[2];
        const int64_t high = range[1] == UNKNOWN ? range[0] : range[1];
        const int64_t from = first > range[0] ? (first - range[0] + step - 1) / step : 0;
        const int64_t until = (high < last ? high : last) - range[0];
        if (until >= 0 && until / step >= from)
            count += until / step - from + 1;
    }
    return count;
}

static bool is_pbs(const struct job *job)
{
    return strchr(job->id, '.') != NULL;
}

/* A server goes by several names, so only what precedes them is compared. */
static bool have_one_number(const char *a, const char *b)
{
    const size_t length = strcspn(a, ".");
    return length == strcspn(b, ".") && strncmp(a, b, length) == 0;
}

bool job_has_id(const struct job *job, const char *id)
{
    if (is_pbs(job))
        return have_one_number(job->id, id) || have_one_number(job->family, id);
    if (str_eq(job->id, id) || str_eq(job->family, id) || str_eq(job->number, id))
        return true;
    int64_t task = 0;
    return str_to_number(str_after(str_after(id, job->family), "_"), &task) &&
           tasks_between(job->id, task, task) > 0;
}

int64_t job_task_count(const struct job *job)
{
    const int64_t count = is_pbs(job) ? job->waiting_tasks : tasks_between(job->id, 0, INT32_MAX);
    return count ? count : 1;
}

int64_t job_amount(struct arena *arena, const struct job *job, const char *resource)
{
    for (const char *at = job->resources.listed; at && *at; at += strspn(at, ",")) {
        const char *value = str_after(str_after(at, resource), "=");
        if (value) {
            const bool is_memory = str_eq(resource, "mem");
            const int64_t amount =
                units_parse_size(str_until(arena, value, ","), is_memory ? MIB : 1);
            return amount < 0 ? 0 : amount / (is_memory ? MIB : 1);
        }
        at += strcspn(at, ",");
    }
    return 0;
}

const char *job_task_index(const struct job *job)
{
    const char *mark = strchr(job->id, is_pbs(job) ? '[' : '_');
    return mark && mark[1] != '[' && mark[1] != ']' ? mark + 1 : NULL;
}

const char *job_shown_id(const struct job *job)
{
    return strstr(job->id, "_[") ? job->family : job->id;
}

bool job_is_later_part(const struct job *job)
{
    return strchr(job->id, '+') && !str_ends(job->id, "+0");
}

static bool holds(const char *text, const char *part)
{
    return text && strstr(text, part);
}

bool job_is_session(const struct job *job)
{
    /* OnDemand names a job after its app, with dashes for slashes where the site says so. */
    static const char *const names[] = {"sys/dashboard/", "sys-dashboard-", "spawner-jupyterhub",
                                        "jupyterhub-singleuser"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (holds(job->name, names[i]))
            return true;
    return str_eq(job->name, "jupyterhub") || holds(job->work_dir, "/batch_connect/") ||
           holds(job->output_log, "/batch_connect/") ||
           holds(job->output_log, "jupyterhub_slurmspawner");
}

bool copy_back_takes(const struct copy_back *copy, char stream)
{
    const bool is_joined = copy->joined && strlen(copy->joined) == 2 && copy->joined[1] == stream;
    const bool is_kept = copy->kept && strchr(copy->kept, stream) && !strchr(copy->kept, 'd');
    return !is_joined && !is_kept;
}
