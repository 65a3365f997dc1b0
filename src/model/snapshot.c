#include "model/snapshot.h"

struct fetch *snapshot_fetch(const struct snapshot *snapshot, enum source source, const char *key)
{
    VEC_EACH (fetch, &snapshot->fetches)
        if ((*fetch)->source == source && (!key || str_eq((*fetch)->key, key)))
            return *fetch;
    return NULL;
}

bool snapshot_has(const struct snapshot *snapshot, enum source source)
{
    const struct fetch *fetch = snapshot_fetch(snapshot, source, NULL);
    return fetch && fetch->status == STATUS_OK;
}

const struct fetch *snapshot_probe(const struct snapshot *snapshot, enum probe probe)
{
    const struct fetch *decisive = NULL;
    VEC_EACH (fetch, &snapshot->fetches)
        if ((*fetch)->probe == probe && (!decisive || (*fetch)->status > decisive->status))
            decisive = *fetch;
    return decisive;
}

const struct job *snapshot_current_job(const struct snapshot *snapshot, const char *id)
{
    VEC_EACH (job, &snapshot->jobs)
        if (job_has_id(job, id))
            return job;
    return NULL;
}

const struct job *snapshot_job(const struct snapshot *snapshot, const char *id)
{
    const struct job *current = snapshot_current_job(snapshot, id);
    if (current)
        return current;
    VEC_EACH (job, &snapshot->accounted)
        if (job->state == JOB_ENDED && job_has_id(job, id))
            return job;
    return NULL;
}

const struct partition *snapshot_partition(const struct snapshot *snapshot, const char *name)
{
    VEC_EACH (partition, &snapshot->partitions)
        if (str_eq(partition->name, name))
            return partition;
    return NULL;
}
