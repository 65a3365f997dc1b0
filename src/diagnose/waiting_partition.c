/* A job that does not fit its partition, or whose partition is closed. */
#include "diagnose/fit.h"
#include "diagnose/waiting.h"
#include "model/offer.h"

const struct phrase *waiting_misfit_amount(struct arena *arena, const struct misfit *misfit,
                                           int64_t n)
{
    switch (misfit->kind) {
    case MISFIT_TIME:
        return phrase_keep(arena, SAY("{time}", DURATION("time", n)));
    case MISFIT_NODE_MEMORY:
        return phrase_keep(arena, SAY("{size} of memory per node", SIZE("size", n)));
    case MISFIT_CPU_MEMORY:
        return phrase_keep(arena, SAY("{size} of memory per CPU", SIZE("size", n)));
    case MISFIT_CPUS:
        return phrase_keep(arena, SAY_COUNT("{count} CPU", "{count} CPUs", n));
    case MISFIT_GPUS:
        return phrase_keep(arena, SAY_COUNT("{count} GPU", "{count} GPUs", n));
    default:
        return phrase_keep(arena, SAY_COUNT("{count} node", "{count} nodes", n));
    }
}

static struct value partition_of(const struct wait *wait)
{
    return TEXT("partition", wait->partition ? wait->partition->name : wait->job->partition);
}

static void say_misfit(struct wait *wait, const struct misfit *misfit)
{
    struct arena *arena = wait->d->arena;
    const struct value partition = partition_of(wait);
    const struct value asked = PHRASE("asked", waiting_misfit_amount(arena, misfit, misfit->asked));
    const struct value allowed =
        PHRASE("allowed", waiting_misfit_amount(arena, misfit, misfit->allowed));
    if (misfit->kind == MISFIT_TOO_FEW_NODES)
        waiting_say(wait, SAY("Job {job} will never start: it asks for {asked}, and partition "
                              "{partition} requires at least {allowed}.",
                              wait->name, asked, allowed, partition));
    else if (misfit->kind == MISFIT_TIME && misfit->asked == UNLIMITED)
        waiting_say(wait, SAY("Job {job} will never start: it asks for unlimited time, and "
                              "partition {partition} allows {allowed}.",
                              wait->name, allowed, partition));
    else if (misfit->kind >= MISFIT_TIME && misfit->kind <= MISFIT_GPUS)
        waiting_say(wait, SAY("Job {job} will never start: it asks for {asked}, and partition "
                              "{partition} allows {allowed}.",
                              wait->name, asked, allowed, partition));
    else if (wait->partition && snapshot_has(wait->d->snapshot, SOURCE_GROUPS) &&
             !offer_admits_groups(wait->d->snapshot, wait->partition))
        waiting_say(
            wait, SAY("Job {job} will never start: partition {partition} is only for "
                      "members of {groups}.",
                      wait->name, partition,
                      TEXT("groups", strings_join(arena, &wait->partition->groups.allowed, ", "))));
    else if (wait->kind == FINDING_PARTITION_TIME_LIMIT)
        waiting_say(wait, SAY("Job {job} will never start: it asks for {asked}, more than "
                              "partition {partition} allows.",
                              wait->name, DURATION("asked", wait->job->time_limit), partition));
    else
        waiting_say(wait, SAY("Job {job} will never start: partition {partition} cannot give it "
                              "what it asks for (`{reason}`).",
                              wait->name, partition, TEXT("reason", wait->job->reason)));
}

void waiting_explain_misfit(struct wait *wait)
{
    struct diagnosis *d = wait->d;
    struct misfit misfit = {.kind = MISFIT_UNCERTAIN};
    partitions_need(d, wait->job->user);
    if (wait->partition)
        misfit = fit_check(d->arena, d->snapshot, wait->job, wait->partition);
    say_misfit(wait, &misfit);
    if (misfit.kind == MISFIT_NODE_MEMORY || misfit.kind == MISFIT_CPU_MEMORY)
        wait->finding->answer = "request-memory";

    /* Slurm holds a job with bad constraints, so an update alone would not start it. */
    if (wait->kind != FINDING_BAD_CONSTRAINTS) {
        waiting_fix_move(wait);
        if (misfit.kind == MISFIT_TIME)
            waiting_fix_time(wait, misfit.allowed);
        else if (misfit.kind == MISFIT_TOO_MANY_NODES)
            waiting_fix_nodes(wait, misfit.allowed);
        else if (misfit.kind == MISFIT_NODE_MEMORY)
            waiting_fix_memory(wait, misfit.allowed);
    }
    if (!wait->finding->fixes.count)
        waiting_fix_cancel(wait);
}

void waiting_explain_partition_down(struct wait *wait)
{
    waiting_say(wait, SAY("Job {job} cannot start until staff reopen partition {partition}, which "
                          "is down.",
                          wait->name, partition_of(wait)));
    waiting_fix_move(wait);
}
