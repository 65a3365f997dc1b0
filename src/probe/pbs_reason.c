/* Why a job waits. Holds, dependencies and start times have no comment. */
#include "probe/pbs.h"

#include <string.h>

enum { SUBSTATE_DEPENDENCY = 22, SUBSTATE_STAGE_IN_FAILED = 37 };

/* What follows "Not Running: ", from the scheduler's job_info.cpp. The first that fits decides. */
static const struct {
    const char *text;
    enum wait_cause cause;
} comments[] = {
    {"PBS Error", WAIT_UNKNOWN},
    {"Internal Scheduling Error", WAIT_SYSTEM_FAILURE},
    {"Queue not started", WAIT_PARTITION_DOWN},
    {"running subjobs limit", WAIT_ARRAY_THROTTLE},
    {"Node has reached", WAIT_RESOURCES},
    {" limit", WAIT_LIMIT},
    {"amount of resource: host", WAIT_NODES_UNAVAILABLE},
    {"amount of resource: vnode", WAIT_NODES_UNAVAILABLE},
    {"ineligible state: down", WAIT_NODES_UNAVAILABLE},
    {"ineligible state: offline", WAIT_NODES_UNAVAILABLE},
    {"edicated time", WAIT_MAINTENANCE},
    {"Insufficient amount of", WAIT_RESOURCES},
    {"Not enough free nodes", WAIT_RESOURCES},
    {"Not enough of the right type of nodes", WAIT_RESOURCES},
    {"No available resources on nodes", WAIT_RESOURCES},
    {"too few free resources", WAIT_RESOURCES},
    {"ineligible state: job-", WAIT_RESOURCES},
    {"node is in use", WAIT_RESOURCES},
    {"preempt enough work", WAIT_RESOURCES},
    {"top job", WAIT_PRIORITY},
    {"confirmed reservation", WAIT_PRIORITY},
    {"strict sorted order", WAIT_PRIORITY},
    {"job_sort_formula threshold", WAIT_PRIORITY},
    {"primetime only", WAIT_PRIORITY},
    {"Job will cross into", WAIT_PRIORITY},
};

static enum wait_cause cause_of_hold(const struct pbs_record *record, const char *comment)
{
    const char *holds = pbs_value(record, "Hold_Types");
    const bool depends = pbs_number(record, "substate") == SUBSTATE_DEPENDENCY;
    if (!holds)
        return depends ? WAIT_DEPENDENCY : WAIT_UNKNOWN;
    if (strstr(comment, "too many failed attempts") || strstr(comment, "failed to start"))
        return WAIT_HELD_FAILURE;
    /* A dependency is a system hold, and a hold by the user hides its substate. */
    const bool may_depend = depends || (strchr(holds, 'u') && pbs_value(record, "depend"));
    if (strpbrk(holds, may_depend ? "op" : "ops"))
        return WAIT_HELD_ADMIN;
    return strchr(holds, 'u') ? WAIT_HELD_USER : depends ? WAIT_DEPENDENCY : WAIT_UNKNOWN;
}

static enum wait_cause cause_of_comment(const char *comment)
{
    if (str_after(comment, "Can Never Run"))
        return strstr(comment, "Not enough total nodes") ? WAIT_PARTITION_NODES
                                                         : WAIT_PARTITION_CONFIG;
    /* Such a comment is left from before the job was requeued. */
    if (!*comment || str_after(comment, "Job run at") || str_after(comment, "Job Array Began"))
        return WAIT_NOT_EXAMINED;
    for (size_t i = 0; i < COUNT_OF(comments) && str_after(comment, "Not Running"); i++)
        if (strstr(comment, comments[i].text))
            return comments[i].cause;
    return WAIT_UNKNOWN;
}

static struct limit_kind limit_of(struct arena *arena, const char *comment)
{
    const char *named = strstr(comment, "resource");
    named = named ? named + strcspn(named, " ") : NULL;
    return (struct limit_kind){
        .holder = strcasestr(comment, "queue ") ? HOLDER_QOS : HOLDER_ACCOUNT,
        .scope = strcasestr(comment, "user") ? SCOPE_USER : SCOPE_GROUP,
        .resource = named && *named ? str_until(arena, named + 1, " ") : "jobs"};
}

void pbs_read_reason(struct arena *arena, const struct pbs_record *record, struct job *job)
{
    const char *comment = job->reason ? job->reason : "";
    job->limit = limit_of(arena, comment);
    if (*job->state_name == 'H') {
        job->cause = cause_of_hold(record, comment);
    } else if (*job->state_name == 'T') {
        job->cause = WAIT_PREPARING;
    } else if (*job->state_name == 'Q') {
        job->cause = cause_of_comment(comment);
    } else if (pbs_number(record, "substate") == SUBSTATE_STAGE_IN_FAILED) {
        job->cause = WAIT_STAGE_IN_FAILED;
        job->reason = pbs_value(record, "stagein");
    } else {
        job->cause = job->eligible > 0 ? WAIT_BEGIN_TIME : WAIT_UNKNOWN;
    }
}
