/* The free space of a whole file system, which is no quota. */
#include "diagnose/quota.h"

/* A tenth of a large file system is plenty, so there only the last fiftieth counts. */
enum { LARGE_NEARLY_FULL_PERCENT = 98 };
static const int64_t plenty[METRIC_KINDS] = {10 * GIB, 100000};
/* A file system refuses writes a little before its count reaches zero. */
static const int64_t crumbs[METRIC_KINDS] = {MIB, 0};

static int64_t free_of(const struct gauge *gauge)
{
    return gauge->used == UNKNOWN ? UNKNOWN : gauge->hard - gauge->used;
}

static bool is_full(const struct volume *volume, enum metric metric)
{
    const struct gauge *gauge = &volume->capacity[metric];
    return gauge_percent(gauge) >= 99 && free_of(gauge) <= crumbs[metric];
}

static bool is_nearly_full(const struct volume *volume, enum metric metric)
{
    const struct gauge *gauge = &volume->capacity[metric];
    return gauge_percent(gauge) >=
           (free_of(gauge) < plenty[metric] ? NEARLY_FULL_PERCENT : LARGE_NEARLY_FULL_PERCENT);
}

void quota_say_free(struct diagnosis *d, struct finding *finding, const struct volume *volume)
{
    const struct gauge *space = &volume->capacity[METRIC_SPACE];
    if (volume->is_read_only)
        diagnosis_say(d, finding, SAY("The file system is read-only on this machine."));
    else if (space->used != UNKNOWN)
        diagnosis_say(d, finding,
                      SAY("The file system has {free} free of {size}. Free space is not a quota: "
                          "your own limit may be lower.",
                          SIZE("free", free_of(space)), SIZE("size", space->hard)));
}

static struct shortage add(struct diagnosis *d, const struct volume *volume, enum metric metric,
                           enum finding_kind kind, const char *headline)
{
    static const char *const figures[METRIC_KINDS] = {N_("Space: {used} of {limit} ({percent})."),
                                                      N_("Files: {used} of {limit} ({percent}).")};
    const struct gauge *gauge = &volume->capacity[metric];
    struct finding *finding =
        diagnosis_add(d, kind, NULL, SAY(headline, TEXT("path", volume->path)));
    diagnosis_say(d, finding,
                  SAY(figures[metric], quota_amount("used", metric, gauge->used),
                      quota_amount("limit", metric, gauge->hard),
                      PERCENT("percent", gauge_percent(gauge))));
    diagnosis_say(d, finding,
                  SAY("These are the file system's figures, not your quota. If it is shared, the "
                      "files may be other people's."));
    diagnosis_refer_to_staff(d, finding);
    *VEC_ADD(d->arena, &finding->bars) = (struct bar){metric, *gauge};
    return (struct shortage){finding, metric};
}

struct shortage quota_judge_capacity(struct diagnosis *d, const struct volume *volume)
{
    static const char *const full[METRIC_KINDS] = {
        N_("The file system of {path} is full: writing there fails."),
        N_("The file system of {path} has no inodes left: no new file can be made there.")};
    static const char *const nearly[METRIC_KINDS] = {
        N_("The file system of {path} is nearly full."),
        N_("The file system of {path} has few inodes left for new files.")};
    if (volume->is_read_only)
        return (struct shortage){0};
    for (enum metric metric = 0; metric < METRIC_KINDS; metric++)
        if (is_full(volume, metric))
            return add(d, volume, metric, FINDING_FILESYSTEM_FULL, full[metric]);
    for (enum metric metric = 0; metric < METRIC_KINDS; metric++)
        if (is_nearly_full(volume, metric))
            return add(d, volume, metric, FINDING_FILESYSTEM_NEARLY_FULL, nearly[metric]);
    return (struct shortage){0};
}
