/* The free space of a whole file system, which is no quota. */
#include "diagnose/quota.h"

/* A tenth of a large file system is plenty, so there only the last fiftieth counts. */
enum { LARGE_NEARLY_FULL_PERCENT = 98 };
static const int64_t plenty[STOCK_KINDS] = {10 * GIB, 100000};
/* A file system refuses writes a little before its count reaches zero. */
static const int64_t crumbs[STOCK_KINDS] = {MIB, 0};

static int64_t free_of(const struct gauge *gauge)
{
    return gauge->used == UNKNOWN ? UNKNOWN : gauge->hard - gauge->used;
}

static bool is_full(const struct volume *volume, enum stock stock)
{
    const struct gauge *gauge = &volume->capacity[stock];
    return gauge_percent(gauge) >= 99 && free_of(gauge) <= crumbs[stock];
}

static bool is_nearly_full(const struct volume *volume, enum stock stock)
{
    const struct gauge *gauge = &volume->capacity[stock];
    return gauge_percent(gauge) >=
           (free_of(gauge) < plenty[stock] ? NEARLY_FULL_PERCENT : LARGE_NEARLY_FULL_PERCENT);
}

void quota_say_free(struct diagnosis *d, struct finding *finding, const struct volume *volume)
{
    const struct gauge *space = &volume->capacity[STOCK_SPACE];
    if (volume->is_read_only)
        diagnosis_say(d, finding, SAY("The file system is read-only on this machine."));
    else if (space->used != UNKNOWN)
        diagnosis_say(d, finding,
                      SAY("The file system has {free} free of {size}. Free space is not a quota: "
                          "your own limit may be lower.",
                          SIZE("free", free_of(space)), SIZE("size", space->hard)));
}

static struct shortage add(struct diagnosis *d, const struct volume *volume, enum stock stock,
                           enum finding_kind kind, const char *headline)
{
    static const char *const figures[STOCK_KINDS] = {N_("Space: {used} of {limit} ({percent})."),
                                                     N_("Files: {used} of {limit} ({percent}).")};
    const struct gauge *gauge = &volume->capacity[stock];
    struct finding *finding =
        diagnosis_add(d, kind, NULL, SAY(headline, TEXT("path", volume->path)));
    diagnosis_say(d, finding,
                  SAY(figures[stock], quota_amount("used", stock, gauge->used),
                      quota_amount("limit", stock, gauge->hard),
                      PERCENT("percent", gauge_percent(gauge))));
    diagnosis_say(d, finding,
                  SAY("These are the file system's figures, not your quota. If it is shared, the "
                      "files may be other people's."));
    diagnosis_refer_to_staff(d, finding);
    *VEC_ADD(d->arena, &finding->bars) = (struct bar){stock, *gauge};
    return (struct shortage){finding, stock};
}

struct shortage quota_judge_capacity(struct diagnosis *d, const struct volume *volume)
{
    static const char *const full[STOCK_KINDS] = {
        N_("The file system of {path} is full: writing there fails."),
        N_("The file system of {path} has no inodes left: no new file can be made there.")};
    static const char *const nearly[STOCK_KINDS] = {
        N_("The file system of {path} is nearly full."),
        N_("The file system of {path} has few inodes left for new files.")};
    if (volume->is_read_only)
        return (struct shortage){0};
    for (enum stock stock = 0; stock < STOCK_KINDS; stock++)
        if (is_full(volume, stock))
            return add(d, volume, stock, FINDING_FILESYSTEM_FULL, full[stock]);
    for (enum stock stock = 0; stock < STOCK_KINDS; stock++)
        if (is_nearly_full(volume, stock))
            return add(d, volume, stock, FINDING_FILESYSTEM_NEARLY_FULL, nearly[stock]);
    return (struct shortage){0};
}
