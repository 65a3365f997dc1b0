/* Groups waiting PBS jobs by cause, and explains the causes that need no queues or nodes. */
#include "diagnose/pbs.h"

#include <string.h>

enum { MAX_PARENTS = 3, MAX_CHAIN = 32 };

/* A job that names a node gets the same comment whether that node is busy or out of service. */
static enum finding_kind weigh_node(struct diagnosis *d, const struct job *job)
{
    const struct node *node = pbs_named_node(d, job);
    const bool is_busy =
        node && node->in_service && (!node->takes_jobs || node->idle_cpus < job->resources.cpus);
    return is_busy ? FINDING_WAITING_RESOURCES : FINDING_NODES_DOWN;
}

static enum finding_kind kind_alone(struct diagnosis *d, const struct job *job)
{
    if (job->cause == WAIT_NODES_UNAVAILABLE)
        return weigh_node(d, job);
    if (job->cause != WAIT_LIMIT)
        return waiting_face_value(job->cause);
    const int64_t limit = pbs_named_limit(d, job);
    const int64_t asked =
        str_eq(job->limit.resource, "jobs") ? 1 : pbs_requested(d->arena, job, job->limit.resource);
    return limit != UNKNOWN && asked > limit ? FINDING_LIMIT_EXCEEDED : FINDING_LIMIT_REACHED;
}

static struct strings parents_of(struct arena *arena, const struct job *job)
{
    struct strings parents = {0};
    const struct strings links = str_split(arena, job->dependency, ",");
    VEC_EACH (link, &links)
        if (parents.count < MAX_PARENTS)
            strings_add(arena, &parents, strchr(*link, ':') + 1);
    return parents;
}

/* The stuck job at the head of a chain of dependencies; NULL if none is known. `current` leads
 * from an id to its job. */
static const struct job *blocker_of(struct diagnosis *d, const struct map *current,
                                    const struct job *job)
{
    for (size_t depth = 0; job && depth < MAX_CHAIN; depth++) {
        const struct strings parents = parents_of(d->arena, job);
        job = NULL;
        VEC_EACH (id, &parents) {
            if (d->inquiry.job && !depth && !map_get(current, *id))
                diagnosis_need(d, SOURCE_JOB, *id);
            const struct job *parent = map_get(current, *id);
            if (!parent || parent->state != JOB_WAITING)
                continue;
            if (finding_type(kind_alone(d, parent))->severity != SEVERITY_INFO)
                return parent;
            job = parent->cause == WAIT_DEPENDENCY ? parent : job;
        }
    }
    return NULL;
}

static void explain_dependency(struct wait *wait)
{
    const struct job *job = wait->job;
    if (wait->blocker)
        waiting_say(wait, SAY("Job {job} waits for job {parent}, which cannot start by itself. "
                              "`hpchelp job {parent}` says why.",
                              wait->name, TEXT("parent", wait->blocker->family)));
    else
        waiting_say(wait, SAY("Job {job} waits for another job, and will start by itself once "
                              "`{dependency}` is met.",
                              wait->name,
                              TEXT("dependency", job->dependency ? job->dependency : "depend")));
    waiting_say(wait, SAY("PBS shows that as a hold, `H`, but there is nothing to release."));
    wait->finding->evidence = job->dependency;
}

static void explain_turn(struct wait *wait)
{
    const struct value queue = TEXT("queue", wait->job->partition);
    if (wait->kind == FINDING_WAITING_RESOURCES)
        waiting_say(wait, SAY("Job {job} is waiting its turn: the resources that it asks for in "
                              "queue {queue} are busy.",
                              wait->name, queue));
    else if (wait->kind == FINDING_MAINTENANCE)
        waiting_say(wait, SAY("Job {job} waits until after a period that staff have set aside, "
                              "because it would not end before that begins.",
                              wait->name));
    else
        waiting_say(wait,
                    SAY("Job {job} is waiting its turn in queue {queue}.", wait->name, queue));
    waiting_say(wait, SAY("It will start by itself; there is nothing to fix."));
    waiting_say_estimate(wait);
}

static void explain_brief(struct wait *wait)
{
    waiting_say(wait,
                SAY("PBS gives no reason yet why job {job} waits. Ask again in a few minutes.",
                    wait->name));
}

static void explain_begin_time(struct wait *wait)
{
    waiting_say(wait, SAY("Job {job} is set not to start before {time}, as with `qsub -a`.",
                          wait->name, TIME("time", wait->job->eligible)));
    pbs_fix(wait, SAY("To let it start now:"), "qalter -a \"$(date +%Y%m%d%H%M)\"");
}

static void explain_stage_in(struct wait *wait)
{
    waiting_say(wait, SAY("Job {job} could not start: copying its `stagein` files to the node "
                          "failed.",
                          wait->name));
    if (wait->job->eligible > wait->d->snapshot->now)
        waiting_say(wait, SAY("PBS tries again at {time}.", TIME("time", wait->job->eligible)));
    waiting_say(wait, SAY("Check that the files exist. `hpchelp doctor copy-back` tests whether "
                          "the node can reach their host."));
    pbs_fix_delete(wait);
}

static void explain_throttle(struct wait *wait)
{
    waiting_say(wait, SAY("Job {job} is in an array that limits how many of its subjobs run at "
                          "once. The others start as those end.",
                          wait->name));
}

static void explain_user_hold(struct wait *wait)
{
    waiting_say(wait, SAY("Job {job} is held by its owner, and will not start until it is "
                          "released.",
                          wait->name));
    pbs_fix(wait, SAY("To release it:"), "qrls");
}

static void explain_for_staff(struct wait *wait)
{
    if (wait->kind == FINDING_LAUNCH_FAILED_HELD)
        waiting_say(wait, SAY("PBS failed to start job {job} on its node and has put a system hold "
                              "on it, which only staff can release.",
                              wait->name));
    else if (wait->kind == FINDING_HELD_ADMIN)
        waiting_say(wait, SAY("Job {job} is held by an administrator, and only staff can release "
                              "it.",
                              wait->name));
    else if (wait->kind == FINDING_SYSTEM_FAILURE)
        waiting_say(wait, SAY("Job {job} is blocked by a fault in the cluster, not in the job.",
                              wait->name));
    else
        waiting_say(wait, SAY("Job {job} is waiting for a reason that hpchelp does not know, so it "
                              "cannot tell whether it will start.",
                              wait->name));
    if (wait->kind == FINDING_LAUNCH_FAILED_HELD)
        wait->finding->severity = SEVERITY_ERROR;
    diagnosis_refer_to_staff(wait->d, wait->finding);
}

static waiting_explain_fn *const explainers[FINDING_KIND_COUNT] = {
    [FINDING_PARTITION_NODE_LIMIT] = pbs_explain_never,
    [FINDING_PARTITION_CONFIG] = pbs_explain_never,
    [FINDING_LIMIT_EXCEEDED] = pbs_explain_limit,
    [FINDING_LIMIT_REACHED] = pbs_explain_limit,
    [FINDING_PARTITION_DOWN] = pbs_explain_queue,
    [FINDING_NODES_DOWN] = pbs_explain_nodes,
    [FINDING_HELD_USER] = explain_user_hold,
    [FINDING_STAGE_IN_FAILED] = explain_stage_in,
    [FINDING_DEPENDENCY_BLOCKED] = explain_dependency,
    [FINDING_DEPENDENCY] = explain_dependency,
    [FINDING_MAINTENANCE] = explain_turn,
    [FINDING_WAITING_RESOURCES] = explain_turn,
    [FINDING_WAITING_PRIORITY] = explain_turn,
    [FINDING_BEGIN_TIME] = explain_begin_time,
    [FINDING_ARRAY_TASK_LIMIT] = explain_throttle,
    [FINDING_WAITING_BRIEFLY] = explain_brief,
};

static void explain(struct wait *wait)
{
    const struct job *job = wait->job;
    wait->name = diagnosis_job(wait->d, job);
    (explainers[wait->kind] ? explainers[wait->kind] : explain_for_staff)(wait);
    if (!wait->finding->evidence)
        wait->finding->evidence = job->reason ? job->reason : job->state_name;
    /* A comment outlives the state that it was written in. */
    if (job->reason && job->cause != WAIT_NOT_EXAMINED &&
        (str_eq(job->state_name, "Q") || !explainers[wait->kind]))
        waiting_say(wait, SAY("PBS says: `{comment}`", TEXT("comment", job->reason)));
    waiting_conclude(wait);
}

/* The comment without its figures of the moment, "(R: 1 A: 0 T: 1)". */
static const char *cause_key(struct arena *arena, enum finding_kind kind, const struct job *job,
                             const struct job *blocker)
{
    const bool by_comment = job->reason && kind != FINDING_HELD_USER;
    return arena_printf(
        arena, "%d %s %s %s %s", (int)kind,
        job->partition && kind != FINDING_HELD_USER ? job->partition : "",
        by_comment ? str_until(arena, job->reason, "(") : "", blocker ? blocker->id : "",
        kind == FINDING_NODES_DOWN && job->required_nodes ? job->required_nodes : "");
}

void pbs_diagnose_waiting(struct diagnosis *d, const struct job_list *jobs)
{
    struct map causes = {.arena = d->arena};
    struct map current = {.arena = d->arena};
    VEC_EACH (job, &d->snapshot->jobs)
        map_put(&current, job->family)->value = job;
    VEC_EACH (item, jobs) {
        const struct job *job = *item;
        const struct job *blocker =
            job->cause == WAIT_DEPENDENCY ? blocker_of(d, &current, job) : NULL;
        const enum finding_kind kind = blocker ? FINDING_DEPENDENCY_BLOCKED : kind_alone(d, job);
        struct map_entry *entry = map_put(&causes, cause_key(d->arena, kind, job, blocker));
        struct wait *wait = entry->value;
        if (!wait) {
            wait = entry->value = arena_alloc(d->arena, sizeof *wait);
            *wait = (struct wait){.d = d, .kind = kind, .job = job, .blocker = blocker};
        }
        *VEC_ADD(d->arena, &wait->group) = job;
        if (kind == FINDING_HELD_USER || str_eq(job->resources.listed, wait->job->resources.listed))
            *VEC_ADD(d->arena, &wait->alike) = job;
    }
    VEC_EACH (entry, &causes.entries) {
        struct wait *wait = entry->value;
        /* A dependency looks like a hold in qstat. */
        const bool seems_held =
            str_eq(d->inquiry.answer, "job-held") && str_eq(wait->job->state_name, "H");
        if (d->inquiry.job || seems_held || diagnosis_wants(d, wait->kind))
            explain(wait);
        if (seems_held)
            wait->finding->answer = d->inquiry.answer;
    }
}
