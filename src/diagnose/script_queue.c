/* Whether a PBS queue takes a script's job. Unlike Slurm, PBS has its limits on the queue itself
 * and on the server, and they count the whole job. */
#include "diagnose/script.h"
#include "diagnose/waiting.h"
#include "model/offer.h"

struct demand {
    const char *resource; /* as PBS calls it */
    const char *unit;     /* as waiting_limit_amount() does */
    const char *directives;
    int64_t amount;
    int64_t scale; /* from PBS's amounts to that unit */
};

/* A user's own limit replaces the one for everybody. */
static bool binds(const struct snapshot *snapshot, const struct limit *limit)
{
    if (limit->is_personal)
        return str_eq(limit->account, snapshot->user);
    VEC_EACH (own, &snapshot->limits)
        if (own->is_personal && str_eq(own->account, snapshot->user) &&
            own->kind.scope == limit->kind.scope && str_eq(own->partition, limit->partition) &&
            str_eq(own->kind.resource, limit->kind.resource))
            return false;
    return limit->kind.scope != SCOPE_MINIMUM;
}

static bool exceeds_limit(struct review *r, const struct partition *queue,
                          const struct demand *demand)
{
    VEC_EACH (limit, &r->d->snapshot->limits) {
        if (!str_eq(limit->kind.resource, demand->resource) || demand->amount <= limit->max ||
            (limit->partition && !str_eq(limit->partition, queue->name)) ||
            !binds(r->d->snapshot, limit))
            continue;
        /* The server's maximum is only a default, which a queue may replace. */
        if (!limit->partition && limit->kind.scope == SCOPE_JOB)
            continue;
        const struct limit_kind kind = {.measure = MEASURE_AMOUNT, .resource = demand->unit};
        const struct value asked =
            PHRASE("asked", waiting_limit_amount(r->arena, &kind, demand->amount / demand->scale));
        const struct value allowed =
            PHRASE("allowed", waiting_limit_amount(r->arena, &kind, limit->max / demand->scale));
        review_add(r, FINDING_POLICY_LIMIT, review_place(r, demand->directives),
                   limit->partition
                       ? SAY("The job asks for {asked}, and queue {queue} allows {allowed}.", asked,
                             allowed, TEXT("queue", queue->name))
                       : SAY("The job asks for {asked}, and this cluster allows {allowed}.", asked,
                             allowed))
            ->severity = SEVERITY_ERROR;
        return true;
    }
    return false;
}

static bool exceeds_any_limit(struct review *r, const struct partition *queue)
{
    const struct demand demands[] = {
        {"ncpus", "cpu", "select ncpus nodes", r->job->cpus, 1},
        {"ngpus", "gres/gpu", "select ngpus nodes", r->job->gpus, 1},
        {"mem", "mem", "mem select", r->job->memory, MIB},
        {"nodect", "node", "select nodes", r->job->nodes, 1},
    };
    for (size_t i = 0; i < COUNT_OF(demands); i++)
        if (exceeds_limit(r, queue, &demands[i]))
            return true;
    return false;
}

bool review_may_use_queue(const struct review *r, const struct partition *queue)
{
    const struct snapshot *snapshot = r->d->snapshot;
    return !queue->is_restricted &&
           (!snapshot_has(snapshot, SOURCE_GROUPS) || offer_admits_groups(snapshot, queue));
}

void review_queue(struct review *r, const struct partition *queue)
{
    const struct value name = TEXT("queue", queue->name);
    const struct span place = review_place(r, "partition");
    if (!review_may_use_queue(r, queue))
        review_add(r, FINDING_PARTITION_CLOSED, place,
                   SAY("Queue {queue} does not take jobs from you.", name));
    else if (exceeds_any_limit(r, queue))
        return;
    else if (!queue->is_up)
        /* A stopped queue still accepts the job. */
        review_add(r, FINDING_PARTITION_CLOSED, place,
                   SAY("Queue {queue} is `{state}`, so the job cannot start until staff reopen it.",
                       name, TEXT("state", queue->state)))
            ->severity = str_eq(queue->state, "stopped") ? SEVERITY_WARNING : SEVERITY_ERROR;
    else if (!r->job->partition)
        review_add(r, FINDING_DEFAULT_PARTITION, (struct span){0},
                   SAY("The script names no queue, so it gets the default, {queue}.", name));
}
