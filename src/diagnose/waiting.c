/* Groups waiting jobs by cause, and explains the causes that need no further facts. */
#include "diagnose/waiting.h"

#include "base/buf.h"

#include <string.h>

enum { MAX_LISTED_IDS = 5 };

void waiting_say(struct wait *wait, const struct phrase *sentence)
{
    if (wait->finding)
        diagnosis_say(wait->d, wait->finding, sentence);
    else
        wait->finding = diagnosis_add(wait->d, wait->kind, wait->job, sentence);
}

void waiting_say_estimate(struct wait *wait)
{
    const int64_t now = wait->d->snapshot->now;
    /* Behind a job with no time limit, Slurm's estimate is "in a year". */
    if (wait->job->start > now && wait->job->start - now < 300 * DAY)
        waiting_say(wait, SAY("The scheduler expects it to start by {time}, which may change.",
                              TIME("time", wait->job->start)));
}

static void explain_turn(struct wait *wait)
{
    if (wait->kind == FINDING_WAITING_PRIORITY)
        waiting_say(wait, SAY("Job {job} is waiting its turn: jobs with higher priority are ahead "
                              "of it in partition {partition}.",
                              wait->name, TEXT("partition", wait->job->partition)));
    else if (wait->kind == FINDING_WAITING_LICENSES)
        waiting_say(wait, SAY("Job {job} is waiting its turn: the licences that it asks for are in "
                              "use.",
                              wait->name));
    else
        waiting_say(wait, SAY("Job {job} is waiting its turn: the resources that it asks for in "
                              "partition {partition} are busy.",
                              wait->name, TEXT("partition", wait->job->partition)));
    waiting_say(wait, SAY("It will start by itself; there is nothing to fix."));
    waiting_say_estimate(wait);
}

static void explain_brief(struct wait *wait)
{
    waiting_say(wait,
                wait->job->cause == WAIT_PREPARING
                    ? SAY("Job {job} is being prepared, and will go on by itself.", wait->name)
                    : SAY("The scheduler has not examined job {job} yet. Ask again in a "
                          "minute.",
                          wait->name));
}

static void explain_begin_time(struct wait *wait)
{
    waiting_say(wait, SAY("Job {job} is set not to start before {time}, by `--begin` or because it "
                          "was just requeued.",
                          wait->name, TIME("time", wait->job->eligible)));
    waiting_fix_update(wait, SAY("To let it start now:"), "StartTime", "now");
}

static void explain_throttle(struct wait *wait)
{
    const char *throttle = str_after(strchr(wait->job->id, '%'), "%");
    int64_t most = UNKNOWN;
    if (throttle)
        str_scan_number(&throttle, &most);
    waiting_say(wait, most == UNKNOWN
                          ? SAY("Job {job} is an array that limits how many of its tasks run at "
                                "once. The others start as those end.",
                                wait->name)
                          : SAY("Job {job} is an array that limits how many of its tasks run at "
                                "once, to {limit}. The others start as those end.",
                                wait->name, NUMBER("limit", most)));
    diagnosis_fix(wait->d, wait->finding,
                  SAY("To remove that limit, which may be there for a reason:"),
                  arena_printf(wait->d->arena, "scontrol update JobId=%s ArrayTaskThrottle=0",
                               wait->job->family));
}

static void explain_hold(struct wait *wait)
{
    if (wait->kind == FINDING_HELD_USER && wait->job->reason && strchr(wait->job->reason, ','))
        waiting_say(wait, SAY("Some tasks of job {job} are held by their owner, and will not start "
                              "until they are released.",
                              wait->name));
    else if (wait->kind == FINDING_HELD_USER)
        waiting_say(wait, SAY("Job {job} is held by its owner, and will not start until it is "
                              "released.",
                              wait->name));
    else if (wait->kind == FINDING_REQUEUED_HELD)
        waiting_say(wait, SAY("Job {job} was put back in the queue and held. Once released, it "
                              "runs again from the beginning.",
                              wait->name));
    else
        waiting_say(wait, SAY("Job {job} could not be launched on its node, and is held. If that "
                              "happens again after a release, tell support.",
                              wait->name));
    waiting_fix(wait, SAY("To release it:"), "scontrol release ", "");
}

static void explain_for_staff(struct wait *wait)
{
    if (wait->kind == FINDING_HELD_ADMIN)
        waiting_say(wait, SAY("Job {job} is held by an administrator, and only staff can release "
                              "it.",
                              wait->name));
    else
        waiting_say(wait, SAY("Job {job} is blocked by a fault in the cluster, not in the job.",
                              wait->name));
    diagnosis_refer_to_staff(wait->d, wait->finding);
}

static void explain_deadline(struct wait *wait)
{
    waiting_say(wait,
                SAY("Job {job} will never start: it can no longer end before its `--deadline`.",
                    wait->name));
    waiting_fix_cancel(wait);
}

static void explain_unknown(struct wait *wait)
{
    waiting_say(wait,
                SAY("Job {job} is waiting for a reason that hpchelp does not know, `{reason}`, "
                    "so it cannot tell whether it will start.",
                    wait->name, TEXT("reason", wait->job->reason)));
    diagnosis_refer_to_staff(wait->d, wait->finding);
}

static waiting_explain_fn *const explainers[] = {
    [FINDING_PARTITION_TIME_LIMIT] = waiting_explain_misfit,
    [FINDING_PARTITION_NODE_LIMIT] = waiting_explain_misfit,
    [FINDING_PARTITION_MEMORY_LIMIT] = waiting_explain_misfit,
    [FINDING_PARTITION_CONFIG] = waiting_explain_misfit,
    [FINDING_BAD_CONSTRAINTS] = waiting_explain_misfit,
    [FINDING_DEPENDENCY_NEVER] = waiting_explain_dependency,
    [FINDING_LIMIT_EXCEEDED] = waiting_explain_limit,
    [FINDING_BUDGET_EXHAUSTED] = waiting_explain_limit,
    [FINDING_ACCOUNT_REFUSED] = waiting_explain_refusal,
    [FINDING_QOS_REFUSED] = waiting_explain_refusal,
    [FINDING_RESERVATION_GONE] = waiting_explain_reservation,
    [FINDING_DEADLINE] = explain_deadline,
    [FINDING_HELD_ADMIN] = explain_for_staff,
    [FINDING_SYSTEM_FAILURE] = explain_for_staff,
    [FINDING_HELD_USER] = explain_hold,
    [FINDING_REQUEUED_HELD] = explain_hold,
    [FINDING_LAUNCH_FAILED_HELD] = explain_hold,
    [FINDING_PARTITION_DOWN] = waiting_explain_partition_down,
    [FINDING_NODES_DOWN] = waiting_explain_nodes_down,
    [FINDING_DEPENDENCY_BLOCKED] = waiting_explain_dependency,
    [FINDING_WAITING_UNKNOWN] = explain_unknown,
    [FINDING_MAINTENANCE] = waiting_explain_maintenance,
    [FINDING_LIMIT_REACHED] = waiting_explain_limit,
    [FINDING_WAITING_RESOURCES] = explain_turn,
    [FINDING_WAITING_PRIORITY] = explain_turn,
    [FINDING_WAITING_LICENSES] = explain_turn,
    [FINDING_DEPENDENCY] = waiting_explain_dependency,
    [FINDING_BEGIN_TIME] = explain_begin_time,
    [FINDING_RESERVATION] = waiting_explain_reservation,
    [FINDING_ARRAY_TASK_LIMIT] = explain_throttle,
    [FINDING_WAITING_BRIEFLY] = explain_brief,
};

static void mention_the_rest(struct wait *wait)
{
    struct buf ids = {.arena = wait->d->arena};
    int64_t total = 0;
    for (size_t i = 0; i < wait->group.count; i++) {
        const struct job *job = wait->group.items[i];
        total += job_task_count(job);
        if (i < MAX_LISTED_IDS)
            buf_join(&ids, ", ", job_shown_id(job));
    }
    buf_puts(&ids, wait->group.count > MAX_LISTED_IDS ? ", …" : "");
    if (wait->group.count > 1)
        waiting_say(wait, SAY_COUNT("In all, {count} job waits for this reason: {ids}.",
                                    "In all, {count} jobs wait for this reason: {ids}.", total,
                                    TEXT("ids", buf_text(&ids))));
    else if (total > 1)
        waiting_say(wait, SAY_COUNT("{count} task of the array is waiting.",
                                    "{count} tasks of the array are waiting.", total));
    if (wait->alike.count < wait->group.count && wait->finding->fixes.count)
        waiting_say(wait, SAY("The commands below are only for those with the same request. For "
                              "another, give its id to `hpchelp job`."));
}

/* Slurm names one reason at a time. `--time-min` or a QOS may lift this one, unseen. */
static void foresee_time_limit(struct wait *wait)
{
    const bool is_put_off = wait->kind == FINDING_DEPENDENCY || wait->kind == FINDING_BEGIN_TIME ||
                            wait->kind == FINDING_HELD_USER;
    if (!is_put_off || !diagnosis_need(wait->d, SOURCE_PARTITIONS, NULL) || !wait->partition)
        return;
    const int64_t asked = wait->job->time_limit;
    if (wait->partition->max_time > 0 && asked > wait->partition->max_time)
        waiting_say(wait, SAY("It also asks for {asked}, and partition {partition} allows "
                              "{allowed}, which will probably keep it waiting afterwards.",
                              DURATION("asked", asked), TEXT("partition", wait->partition->name),
                              DURATION("allowed", wait->partition->max_time)));
}

void waiting_conclude(struct wait *wait)
{
    if (wait->job->is_foreign) {
        waiting_say(wait, SAY("It belongs to {user}.", TEXT("user", wait->job->user)));
        if (!str_eq(wait->d->snapshot->user, "root"))
            wait->finding->fixes.count = 0;
    }
    mention_the_rest(wait);
}

static void explain(struct wait *wait)
{
    wait->name = diagnosis_job(wait->d, wait->job);
    if (!wait->partition)
        wait->partition = snapshot_partition(wait->d->snapshot, wait->job->partition);
    explainers[wait->kind](wait);
    foresee_time_limit(wait);
    wait->finding->evidence = wait->job->reason;
    waiting_conclude(wait);
}

struct cause {
    struct wait wait;
    const char *request; /* of its first job */
};

static bool is_hold(enum finding_kind kind)
{
    return explainers[kind] == explain_hold;
}

/* Jobs share a finding when its sentences are true of them all. */
static const char *cause_key(struct arena *arena, enum finding_kind kind, const struct job *job)
{
    const bool by_reason = job->reason && (job->cause == WAIT_LIMIT || job->cause == WAIT_UNKNOWN);
    return arena_printf(arena, "%d %s %s", (int)kind,
                        job->partition && !is_hold(kind) ? job->partition : "",
                        by_reason ? job->reason : "");
}

static bool is_alike(const struct cause *cause, const struct verdict *verdict,
                     const struct job *job)
{
    const struct job *first = cause->wait.job;
    if (job == first || is_hold(verdict->kind))
        return true;
    return verdict->kind != FINDING_ARRAY_TASK_LIMIT && str_eq(verdict->request, cause->request) &&
           str_eq(job->dependency, first->dependency);
}

void waiting_diagnose(struct diagnosis *d, const struct job_list *jobs)
{
    struct judge judge = {.d = d};
    struct map causes = {.arena = d->arena};
    VEC_EACH (item, jobs) {
        const struct job *job = *item;
        const struct verdict verdict = waiting_verdict(&judge, job);
        struct map_entry *entry = map_put(&causes, cause_key(d->arena, verdict.kind, job));
        struct cause *cause = entry->value;
        if (!cause) {
            cause = entry->value = arena_alloc(d->arena, sizeof *cause);
            *cause = (struct cause){{.d = d,
                                     .kind = verdict.kind,
                                     .job = job,
                                     .blocker = verdict.blocker,
                                     .partition = verdict.partition},
                                    verdict.request};
        }
        *VEC_ADD(d->arena, &cause->wait.group) = job;
        if (is_alike(cause, &verdict, job))
            *VEC_ADD(d->arena, &cause->wait.alike) = job;
    }
    VEC_EACH (entry, &causes.entries) {
        struct cause *cause = entry->value;
        if (d->inquiry.job || diagnosis_wants(d, cause->wait.kind))
            explain(&cause->wait);
    }
}
