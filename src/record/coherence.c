#include "record/coherence.h"

static bool fetches_hold(const struct snapshot *snapshot)
{
    VEC_EACH (fetch, &snapshot->fetches)
        if ((*fetch)->source >= SOURCE_SSH_VIEW && (*fetch)->status == STATUS_OK)
            return false;
    return snapshot->fetches.count <= COHERENCE_MAX_FETCHES && snapshot->now > 0;
}

static bool storage_holds(const struct snapshot *snapshot)
{
    VEC_EACH (item, &snapshot->storage.volumes) {
        const struct volume *volume = *item;
        const struct fetch *fetch = snapshot_fetch(snapshot, SOURCE_VOLUME, volume->pattern);
        if (!fetch || (fetch->status == STATUS_OK && (!volume->real_path || !volume->mount)))
            return false;
    }
    VEC_EACH (fetch, &snapshot->fetches)
        if ((*fetch)->source == SOURCE_VOLUME && (*fetch)->status == STATUS_OK &&
            !storage_volume(&snapshot->storage, (*fetch)->key))
            return false;
    return true;
}

static bool limits_hold(const struct snapshot *snapshot)
{
    VEC_EACH (limit, &snapshot->limits)
        if (!limit->kind.resource)
            return false;
    VEC_EACH (job, &snapshot->jobs)
        if (job->cause == WAIT_LIMIT && !job->limit.resource)
            return false;
    return true;
}

static bool startup_holds(const struct snapshot *snapshot)
{
    const struct startup *startup = &snapshot->environment.startup;
    VEC_EACH (line, &startup->lines)
        if (line->act == ACT_HOOK && !startup->conda_stays_inactive && !startup->conda_file)
            return false;
    return true;
}

const char *coherence_fault(const struct snapshot *snapshot)
{
    static const struct {
        const char *part;
        bool (*holds)(const struct snapshot *snapshot);
    } promises[] = {
        {"fetches", fetches_hold},
        {"storage", storage_holds},
        {"limits", limits_hold},
        {"startup", startup_holds},
    };
    for (size_t i = 0; i < COUNT_OF(promises); i++)
        if (!promises[i].holds(snapshot))
            return promises[i].part;
    return NULL;
}
