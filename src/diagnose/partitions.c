/* The partitions that the user may use. */
#include "diagnose/checks.h"

#include "diagnose/gpu.h"
#include "model/offer.h"

bool partitions_need(struct diagnosis *d, const char *user)
{
    diagnosis_need(d, SOURCE_NODES, NULL);
    const bool has_limits =
        user && diagnosis_need(d, SOURCE_LIMITS, diagnosis_is_pbs(d) ? NULL : user);
    if (!diagnosis_need(d, SOURCE_PARTITIONS, NULL))
        return false;
    VEC_EACH (partition, &d->snapshot->partitions) {
        if (user && partition->groups.allowed.count)
            diagnosis_need(d, SOURCE_GROUPS, user);
        if (has_limits && partition->qoses.allowed.count)
            diagnosis_need(d, SOURCE_GRANTS, user);
    }
    static const enum source parts[] = {SOURCE_NODES, SOURCE_LIMITS, SOURCE_GROUPS};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (diagnosis_awaits(d, parts[i], NULL))
            return false;
    return true;
}

/* Only worth saying to someone who asks about GPUs. */
static void check_default_gpus(struct diagnosis *d, const struct offers *offers)
{
    const struct offer *usual = offer_default(offers);
    const struct offer *with_gpus = offer_with_gpus(offers);
    if (!d->inquiry.answer || !usual || usual->gpus.count || !with_gpus)
        return;
    struct finding *finding = diagnosis_add(
        d, FINDING_DEFAULT_PARTITION_NO_GPU, NULL,
        diagnosis_is_pbs(d)
            ? SAY("The default queue, {default}, has no GPU. A job that needs one must "
                  "name a queue that has some, such as {queue}.",
                  TEXT("default", usual->partition->name),
                  TEXT("queue", with_gpus->partition->name))
            : SAY("The default partition, {default}, has no GPU. A job that needs one must "
                  "name a partition that has some, such as {partition}.",
                  TEXT("default", usual->partition->name),
                  TEXT("partition", with_gpus->partition->name)));
    /* It is not what troubles someone whose job has found its GPU. */
    VEC_EACH (job, &d->snapshot->jobs)
        if (job->state == JOB_RUNNING && job->resources.gpus > 0 &&
            !str_eq(d->inquiry.answer, finding->answer))
            finding->severity = SEVERITY_INFO;
}

void check_partitions(struct diagnosis *d)
{
    /* Whose limits apply is known only when the job has been found. */
    const struct job *job = d->inquiry.job ? snapshot_job(d->snapshot, d->inquiry.job) : NULL;
    if ((d->inquiry.job && !job) || !partitions_need(d, job ? job->user : d->snapshot->user))
        return;
    const struct offers offers = offer_list(d->arena, d->snapshot);
    struct strings names = {0};
    VEC_EACH (offer, &offers)
        if (offer->partition->is_up)
            strings_add(d->arena, &names, offer->partition->name);
    if (diagnosis_is_pbs(d))
        diagnosis_summarise(d, PROBE_PARTITIONS,
                            names.count ? SAY("Queues that take your jobs: {names}.",
                                              TEXT("names", strings_join(d->arena, &names, ", ")))
                                        : SAY("No queue is known to take your jobs now."));
    else
        diagnosis_summarise(d, PROBE_PARTITIONS,
                            names.count ? SAY("Partitions that take your jobs: {names}.",
                                              TEXT("names", strings_join(d->arena, &names, ", ")))
                                        : SAY("No partition is known to take your jobs now."));
    check_default_gpus(d, &offers);
    gpu_count_free(d);
}
