#include "diagnose/job_group.h"

#include "base/buf.h"

enum { MAX_LISTED_IDS = 5 };

int64_t job_group_count(const struct job_list *jobs)
{
    int64_t count = 0;
    VEC_EACH (job, jobs)
        count += job_is_later_part(*job) ? 0 : job_task_count(*job);
    return count;
}

struct value job_group_ids(struct arena *arena, const struct job_list *jobs)
{
    struct buf ids = {.arena = arena};
    size_t listed = 0;
    VEC_EACH (item, jobs) {
        const struct job *job = *item;
        if (!job_is_later_part(job) && listed++ <= MAX_LISTED_IDS)
            buf_join(&ids, ", ",
                     listed > MAX_LISTED_IDS ? "…"
                     : job_task_index(job)   ? job->id
                                             : job->family);
    }
    return TEXT("ids", buf_text(&ids));
}

const struct job *job_group_face(const struct diagnosis *d, const struct job *job)
{
    if (!str_ends(job->id, "+0") || str_eq(job->id, d->inquiry.job))
        return job;
    struct job *whole = arena_alloc(d->arena, sizeof *whole);
    *whole = *job;
    whole->id = job->family;
    return whole;
}
