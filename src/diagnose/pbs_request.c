/* A PBS job's request against queues, limits and nodes, and the commands that change it. */
#include "diagnose/pbs.h"

#include "base/buf.h"
#include "model/offer.h"

#include <string.h>

int64_t pbs_requested(struct arena *arena, const struct job *job, const char *resource)
{
    const struct strings items = str_split(arena, job->resources.listed, ",");
    VEC_EACH (item, &items)
        if (str_after(str_after(*item, resource), "="))
            return pbs_amount(resource, *item + strlen(resource) + 1);
    return UNKNOWN;
}

static bool binds(const struct limit *limit, const struct job *job)
{
    return !limit->is_personal || str_eq(limit->account, job->user);
}

int64_t pbs_named_limit(struct diagnosis *d, const struct job *job)
{
    const bool is_of_queue = job->limit.holder == HOLDER_QOS;
    diagnosis_need(d, is_of_queue ? SOURCE_PARTITIONS : SOURCE_LIMITS, NULL);
    /* Groups' and projects' limits are not read. */
    if (job->reason && (strcasestr(job->reason, "group") || strcasestr(job->reason, "project")))
        return UNKNOWN;
    const struct limit *found = NULL;
    VEC_EACH (limit, &d->snapshot->limits)
        if (str_eq(limit->partition, is_of_queue ? job->partition : NULL) &&
            limit->kind.scope == job->limit.scope && binds(limit, job) &&
            str_eq(limit->kind.resource, job->limit.resource) && (!found || limit->is_personal))
            found = limit;
    return found ? found->max : UNKNOWN;
}

const struct node *pbs_named_node(struct diagnosis *d, const struct job *job)
{
    if (!job->required_nodes || !diagnosis_need(d, SOURCE_NODES, NULL))
        return NULL;
    VEC_EACH (node, &d->snapshot->nodes)
        if (str_eq(node->name, job->required_nodes))
            return node;
    return NULL;
}

/* Only deletion takes a subjob; every other command is for the whole array. */
void pbs_fix(struct wait *wait, const struct phrase *lead, const char *command)
{
    struct arena *arena = wait->d->arena;
    struct map ids = {.arena = arena};
    struct buf line = {.arena = arena};
    VEC_EACH (job, &wait->alike)
        map_put(&ids, str_eq(command, "qdel") ? (*job)->id : (*job)->family);
    buf_puts(&line, command);
    VEC_EACH (id, &ids.entries)
        buf_join(&line, " ", str_shell_word(arena, id->key));
    diagnosis_fix(wait->d, wait->finding, lead, buf_text(&line));
}

void pbs_fix_delete(struct wait *wait)
{
    pbs_fix(wait, SAY("To cancel it, so that you can submit it again:"), "qdel");
}

/* How many chunks the job has; UNKNOWN unless they are all alike. */
static int64_t chunk_count(const struct job *job)
{
    const char *select = job->select;
    int64_t count = 1;
    if (!select || strchr(select, '+'))
        return UNKNOWN;
    str_scan_number(&select, &count);
    return count > 0 ? count : UNKNOWN;
}

static void fix_select(struct wait *wait, const struct phrase *lead, const char *select)
{
    struct arena *arena = wait->d->arena;
    pbs_fix(wait, lead,
            arena_printf(arena, "qalter -l %s",
                         str_shell_word(arena, arena_printf(arena, "select=%s", select))));
}

void pbs_fix_chunk(struct wait *wait, const struct phrase *lead, const char *resource,
                   const char *value)
{
    struct arena *arena = wait->d->arena;
    if (chunk_count(wait->job) == UNKNOWN)
        return;
    const struct strings parts = str_split(arena, wait->job->select, ":");
    struct buf select = {.arena = arena};
    VEC_EACH (part, &parts)
        if (!str_after(str_after(*part, resource), "="))
            buf_join(&select, ":", *part);
    if (value)
        buf_join(&select, ":", arena_printf(arena, "%s=%s", resource, value));
    if (select.length)
        fix_select(wait, lead, buf_text(&select));
}

static struct value amount_of(const char *name, const char *resource, int64_t amount)
{
    if (strstr(resource, "mem"))
        return SIZE(name, amount);
    return str_eq(resource, "walltime") ? DURATION(name, amount) : NUMBER(name, amount);
}

/* Fewer CPUs than MPI ranks would start the job only to overload them. */
static void fix_smaller(struct wait *wait, const char *resource, int64_t each)
{
    struct arena *arena = wait->d->arena;
    const struct job *job = wait->job;
    const bool is_memory = str_eq(resource, "mem");
    const int64_t unit = !is_memory ? 1 : each >= GIB ? GIB : MIB;
    const char *suffix = !is_memory ? "" : unit == GIB ? "gb" : "mb";
    if (each < unit || !job->select || !strstr(job->select, resource) ||
        (str_eq(resource, "ncpus") && strstr(job->select, "mpiprocs")))
        return;
    const char *value = arena_printf(arena, "%lld%s", (long long)(each / unit), suffix);
    pbs_fix_chunk(wait,
                  /* TRANSLATORS: a smaller request, such as ncpus=24. */
                  SAY("If `{request}` is enough:",
                      TEXT("request", arena_printf(arena, "%s=%s", resource, value))),
                  resource, value);
}

static int64_t node_amount(const struct node *node, const char *resource)
{
    if (str_eq(resource, "ngpus"))
        return gpu_sets_count(&node->gpus, NULL);
    return str_eq(resource, "ncpus") ? node->cpus
           : str_eq(resource, "mem") ? node->memory
                                     : UNKNOWN;
}

/* How many of the job's chunks fit on the node when it is empty. */
static int64_t chunks_on(struct arena *arena, const struct job *job, const struct node *node)
{
    static const char *const resources[] = {"ncpus", "mem", "ngpus"};
    const int64_t chunks = chunk_count(job);
    int64_t most = chunks;
    if (chunks == UNKNOWN || (job->required_nodes && !str_eq(job->required_nodes, node->name)))
        return 0;
    for (size_t i = 0; i < COUNT_OF(resources); i++) {
        const int64_t each = pbs_requested(arena, job, resources[i]) / chunks;
        if (each > 0 && node_amount(node, resources[i]) / each < most)
            most = node_amount(node, resources[i]) / each;
    }
    return most > 0 ? most : 0;
}

static int64_t nodes_that_fit(struct diagnosis *d, const struct job *job, const char *queue)
{
    int64_t count = 0;
    VEC_EACH (node, &d->snapshot->nodes)
        count += strings_has(&node->partitions, queue) && chunks_on(d->arena, job, node) > 0;
    return count;
}

static bool limits_allow(struct diagnosis *d, const struct job *job, const char *queue)
{
    VEC_EACH (limit, &d->snapshot->limits) {
        if ((limit->partition && !str_eq(limit->partition, queue)) || !binds(limit, job))
            continue;
        const int64_t asked = pbs_requested(d->arena, job, limit->kind.resource);
        if (limit->kind.scope == SCOPE_MINIMUM ? asked < limit->max : asked > limit->max)
            return false;
    }
    return true;
}

/* A job with no walltime would be given the new queue's, and be killed at it. */
static bool suits(struct diagnosis *d, const struct job *job, const struct partition *queue)
{
    return queue->is_up && !queue->is_route && !str_eq(queue->name, job->partition) &&
           offer_is_open(d->snapshot, queue, NULL, NULL) && limits_allow(d, job, queue->name) &&
           (job->time_limit > 0 || (queue->max_time == UNLIMITED && queue->default_time < 0)) &&
           chunk_count(job) > 0 && nodes_that_fit(d, job, queue->name) >= chunk_count(job);
}

static void fix_move(struct wait *wait)
{
    struct diagnosis *d = wait->d;
    const struct partition *best = NULL;
    if (!partitions_need(d, wait->job->user))
        return;
    VEC_EACH (queue, &d->snapshot->partitions)
        if ((!best || queue->is_default) && suits(d, wait->job, queue))
            best = queue;
    if (best)
        pbs_fix(wait, SAY("It fits in queue {queue}. To move it there:", TEXT("queue", best->name)),
                arena_printf(d->arena, "qmove %s", str_shell_word(d->arena, best->name)));
}

static void explain_too_few_nodes(struct wait *wait)
{
    struct diagnosis *d = wait->d;
    const struct job *job = wait->job;
    waiting_say(wait, SAY("Job {job} will never start: it asks for more separate nodes than there "
                          "are for it.",
                          wait->name));
    fix_move(wait);
    const int64_t nodes = nodes_that_fit(d, job, job->partition);
    if (nodes > 0 && nodes < chunk_count(job))
        fix_select(
            wait,
            SAY_COUNT("If it can run on {count} node:", "If it can run on {count} nodes:", nodes),
            arena_printf(d->arena, "%lld%s", (long long)nodes,
                         job->select + strspn(job->select, "0123456789")));
}

/* The most of `resource` that each chunk can have, if each gets a node. */
static void advise_size(struct wait *wait, const char *resource)
{
    const struct job *job = wait->job;
    int64_t most = UNKNOWN;
    int64_t nodes = 0;
    VEC_EACH (node, &wait->d->snapshot->nodes) {
        const int64_t amount = node_amount(node, resource);
        if (!strings_has(&node->partitions, job->partition) || amount < most ||
            (job->required_nodes && !str_eq(job->required_nodes, node->name)))
            continue;
        nodes = amount == most ? nodes + 1 : 1;
        most = amount;
    }
    if (most == UNKNOWN)
        return;
    waiting_say(wait, SAY("The most `{resource}` on one of its nodes is {most}.",
                          TEXT("resource", resource), amount_of("most", resource, most)));
    const int64_t chunks = chunk_count(job);
    if (chunks > 0 && chunks <= nodes &&
        pbs_requested(wait->d->arena, job, resource) / chunks > most)
        fix_smaller(wait, resource, most);
}

void pbs_explain_never(struct wait *wait)
{
    const struct job *job = wait->job;
    const char *resource = job->limit.resource;
    const bool is_shortage = job->reason && strstr(job->reason, "Insufficient amount of");
    const int64_t asked = is_shortage ? pbs_requested(wait->d->arena, job, resource) : UNKNOWN;
    if (wait->kind == FINDING_PARTITION_NODE_LIMIT) {
        explain_too_few_nodes(wait);
    } else if (asked > 0) {
        /* TRANSLATORS: {resource} is PBS's name for one, such as ncpus or mem. */
        waiting_say(wait, SAY("Job {job} will never start: it asks for {amount} of `{resource}`, "
                              "which queue {queue} cannot give it.",
                              wait->name, amount_of("amount", resource, asked),
                              TEXT("resource", resource), TEXT("queue", job->partition)));
        if (nodes_that_fit(wait->d, job, job->partition) == 0)
            fix_move(wait);
        advise_size(wait, resource);
    } else {
        waiting_say(wait, SAY("Job {job} will never start: queue {queue} cannot give it what it "
                              "asks for.",
                              wait->name, TEXT("queue", job->partition)));
    }
    wait->finding->answer = "request-unsatisfiable";
    pbs_fix_delete(wait);
}

void pbs_explain_limit(struct wait *wait)
{
    const struct job *job = wait->job;
    const char *resource = job->limit.resource;
    const bool counts_jobs = str_eq(resource, "jobs");
    const int64_t limit = pbs_named_limit(wait->d, job);
    if (wait->kind == FINDING_LIMIT_EXCEEDED) {
        const int64_t asked = counts_jobs ? 1 : pbs_requested(wait->d->arena, job, resource);
        waiting_say(wait, SAY("Job {job} will never start: by itself it needs {amount} of "
                              "`{resource}`, and the limit is {limit}.",
                              wait->name, amount_of("amount", resource, asked),
                              TEXT("resource", resource), amount_of("limit", resource, limit)));
        fix_move(wait);
        fix_smaller(wait, resource, chunk_count(job) > 0 ? limit / chunk_count(job) : UNKNOWN);
        pbs_fix_delete(wait);
        return;
    }
    waiting_say(wait, SAY("Job {job} waits because a limit on what runs at once has been reached.",
                          wait->name));
    if (limit != UNKNOWN && counts_jobs)
        waiting_say(wait, SAY_COUNT("The limit is {count} running job.",
                                    "The limit is {count} running jobs.", limit));
    else if (limit != UNKNOWN)
        waiting_say(wait, SAY("The limit on `{resource}` is {limit}.", TEXT("resource", resource),
                              amount_of("limit", resource, limit)));
    waiting_say(wait, limit != UNKNOWN || counts_jobs
                          ? SAY("It can start when other jobs end.")
                          : SAY("The limit could not be read. If the job by itself asks for more, "
                                "it will never start."));
}

void pbs_explain_queue(struct wait *wait)
{
    waiting_say(wait, SAY("Job {job} cannot start while queue {queue} is stopped, and only staff "
                          "can start that queue again.",
                          wait->name, TEXT("queue", wait->job->partition)));
    fix_move(wait);
}

void pbs_explain_nodes(struct wait *wait)
{
    const struct job *job = wait->job;
    const struct node *node = pbs_named_node(wait->d, job);
    if (!job->required_nodes) {
        waiting_say(wait, SAY("Job {job} waits for nodes that are not available.", wait->name));
        return;
    }
    waiting_say(wait, SAY("Job {job} asks for node {node} by name, and that node is not available.",
                          wait->name, TEXT("node", job->required_nodes)));
    if (node && !node->in_service)
        waiting_say(wait, SAY("Node {node} is `{state}`.", TEXT("node", node->name),
                              TEXT("state", node->state)));
    if (node && node->reason)
        waiting_say(wait, SAY("The note on it reads `{note}`.", TEXT("note", node->reason)));
    pbs_fix_chunk(wait, SAY("If any node will do:"), "host", NULL);
}
