/* Slurm's reasons for waiting, as of 25.11. */
#include "probe/slurm.h"

#include <string.h>
#include <strings.h>

/* A text that ends in "*" matches any reason that starts with the rest. The first match wins. */
static const struct {
    const char *text;
    enum wait_cause cause;
} reasons[] = {
    {"Resources", WAIT_RESOURCES},
    {"Constraints", WAIT_RESOURCES},
    {"BurstBufferResources", WAIT_RESOURCES},
    {"MaxPoweredUpNodes", WAIT_RESOURCES},
    {"MpiPortsBusy", WAIT_RESOURCES},
    {"NvidiaImexChannels", WAIT_RESOURCES},
    {"Priority", WAIT_PRIORITY},
    {"Licenses", WAIT_LICENSES},
    {"SchedDefer", WAIT_NOT_EXAMINED},
    {"Prolog", WAIT_PREPARING},
    {"Cleaning", WAIT_PREPARING},
    {"BurstBufferStageIn", WAIT_PREPARING},
    {"FedJobLock", WAIT_PREPARING},
    {"BeginTime", WAIT_BEGIN_TIME},
    {"JobArrayTaskLimit", WAIT_ARRAY_THROTTLE},
    {"Dependency", WAIT_DEPENDENCY},
    {"DependencyNeverSatisfied", WAIT_DEPENDENCY_NEVER},
    {"JobHeldUser", WAIT_HELD_USER},
    {"JobHeldAdmin", WAIT_HELD_ADMIN},
    {"job requeued in *", WAIT_HELD_REQUEUED},
    {"launch failed requeued held", WAIT_HELD_FAILURE},
    {"user env retrieval failed requeued held", WAIT_HELD_FAILURE},
    {"launch failure limit exceeded requeued held", WAIT_HELD_FAILURE},
    {"JobHoldMaxRequeue", WAIT_HELD_FAILURE},
    {"PartitionTimeLimit", WAIT_PARTITION_TIME},
    {"PartitionNodeLimit", WAIT_PARTITION_NODES},
    {"MaxMemPerLimit", WAIT_PARTITION_MEMORY},
    {"PartitionConfig", WAIT_PARTITION_CONFIG},
    {"PartitionDown", WAIT_PARTITION_DOWN},
    {"PartitionInactive", WAIT_PARTITION_DOWN},
    {"BadConstraints", WAIT_BAD_CONSTRAINTS},
    {"ReqNodeNotAvail, Reserved for maintenance", WAIT_MAINTENANCE},
    {"ReqNodeNotAvail*", WAIT_NODES_UNAVAILABLE},
    {"Nodes required for job are DOWN*", WAIT_NODES_UNAVAILABLE},
    {"NodeDown", WAIT_NODES_UNAVAILABLE},
    {"Reservation", WAIT_RESERVATION},
    {"ReservationDeleted", WAIT_RESERVATION_GONE},
    {"ReservationInvalid", WAIT_RESERVATION_GONE},
    {"Reservation *", WAIT_RESERVATION_GONE},
    {"AccountingPolicy", WAIT_POLICY},
    {"AssociationJobLimit", WAIT_POLICY},
    {"AssociationResourceLimit", WAIT_POLICY},
    {"AssociationTimeLimit", WAIT_POLICY},
    {"QOSJobLimit", WAIT_POLICY},
    {"QOSResourceLimit", WAIT_POLICY},
    {"QOSTimeLimit", WAIT_POLICY},
    {"QOSUsageThreshold", WAIT_POLICY},
    {"InvalidAccount", WAIT_ACCOUNT_REFUSED},
    {"AccountNotAllowed", WAIT_ACCOUNT_REFUSED},
    {"Job's account not *", WAIT_ACCOUNT_REFUSED},
    {"uid *", WAIT_PARTITION_CONFIG}, /* ... not in group permitted to use this partition */
    {"InvalidQOS", WAIT_QOS_REFUSED},
    {"QOSNotAllowed", WAIT_QOS_REFUSED},
    {"Job's QOS not *", WAIT_QOS_REFUSED},
    {"DeadLine", WAIT_DEADLINE},
    {"SystemFailure", WAIT_SYSTEM_FAILURE},
    {"BurstBufferOperation", WAIT_SYSTEM_FAILURE},
    /* How the last run ended, on a job that was requeued and not yet examined again. */
    {"JobLaunchFailure", WAIT_NOT_EXAMINED},
    {"NonZeroExitCode", WAIT_NOT_EXAMINED},
    {"RaisedSignal*", WAIT_NOT_EXAMINED},
    {"OutOfMemory", WAIT_NOT_EXAMINED},
    {"TimeLimit", WAIT_NOT_EXAMINED},
    {"InactiveLimit", WAIT_NOT_EXAMINED},
};

/* A limit's name is built from these parts: QOS Max GRES Minutes PerJob. */
static const struct {
    const char *word;
    const char *resource; /* a final "/" stands for any of that class */
} resources[] = {
    {"Cpu", "cpu"},
    {"Mem", "mem"},
    {"Node", "node"},
    {"GRES", "gres/"},
    {"SubmitJob", "submitted"},
    {"Jobs", "jobs"},
    {"Wall", "wall"},
    {"Billing", "billing"},
    {"Energy", "energy"},
    {"License", "license/"},
    {"BB", "bb/"},
    {"Unknown", ""},
};

static bool matches(const char *pattern, const char *reason)
{
    if (str_ends(pattern, "*"))
        return strncmp(pattern, reason, strlen(pattern) - 1) == 0;
    return str_eq(pattern, reason);
}

static enum limit_scope scope_of(const char *bound, const char *resource)
{
    if (str_after(bound, "Grp"))
        return SCOPE_GROUP;
    if (str_after(bound, "Min"))
        return SCOPE_MINIMUM;
    if (strstr(bound, "PerAccount"))
        return SCOPE_ACCOUNT;
    if (strstr(bound, "PerUser") || str_eq(resource, "jobs") || str_eq(resource, "submitted"))
        return SCOPE_USER;
    return strstr(bound, "PerNode") ? SCOPE_NODE : SCOPE_JOB;
}

static bool read_limit(const char *reason, struct limit_kind *kind)
{
    const char *of_account = str_after(reason, "Assoc");
    const char *of_qos = str_after(reason, "QOS");
    const char *bound = of_account ? of_account : of_qos ? of_qos : reason;
    if (!str_after(bound, "Max") && !str_after(bound, "Grp") && !str_after(bound, "Min"))
        return false;
    const char *rest = bound + strlen("Max");
    for (size_t i = 0; i < COUNT_OF(resources); i++) {
        if (strncasecmp(rest, resources[i].word, strlen(resources[i].word)) != 0)
            continue;
        *kind = (struct limit_kind){of_account ? HOLDER_ACCOUNT : HOLDER_QOS,
                                    scope_of(bound, resources[i].resource), MEASURE_AMOUNT,
                                    resources[i].resource};
        if (strstr(rest, "RunMin"))
            kind->measure = MEASURE_RUN_MINUTES;
        else if (strstr(rest, "Minutes") || str_after(bound, "GrpWall"))
            kind->measure = MEASURE_BUDGET;
        return true;
    }
    return false;
}

static enum wait_cause cause_of(const char *reason, struct limit_kind *limit)
{
    for (size_t i = 0; i < COUNT_OF(reasons); i++)
        if (matches(reasons[i].text, reason))
            return reasons[i].cause;
    return read_limit(reason, limit) ? WAIT_LIMIT : WAIT_UNKNOWN;
}

/* squeue shows an array's waiting tasks as one, with their reasons joined: "Priority,JobHeldUser".
 * The first is that of most tasks, but a task that is stuck matters more. */
static void read_joined(struct arena *arena, struct job *job)
{
    const struct strings parts = str_split(arena, job->reason, ",");
    VEC_EACH (part, &parts) {
        struct limit_kind limit = {0};
        const enum wait_cause cause =
            str_eq(*part, "None") ? WAIT_NOT_EXAMINED : cause_of(*part, &limit);
        if (part == parts.items || cause == WAIT_HELD_USER || cause == WAIT_HELD_ADMIN) {
            job->cause = cause;
            job->limit = limit;
        }
    }
}

void slurm_read_reason(struct job *job)
{
    job->cause = job->reason ? cause_of(job->reason, &job->limit) : WAIT_NOT_EXAMINED;
    if (job->reason && strchr(job->reason, ',') && !strchr(job->reason, ' ')) {
        struct arena scratch = {0};
        read_joined(&scratch, job);
        arena_release(&scratch);
    }
}
