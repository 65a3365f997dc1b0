/* One quota against its limits. */
#include "diagnose/quota.h"

/* Figures from a file that are older than this prove no error. */
#define STALE_AFTER DAY

/* From best to worst. */
enum level { LEVEL_FINE, LEVEL_UNSURE, LEVEL_NEARLY, LEVEL_SOFT, LEVEL_EXPIRED, LEVEL_FULL };

static const struct {
    enum finding_kind kind;
    const char *headlines[METRIC_KINDS];
} levels[] = {
    [LEVEL_FINE] = {FINDING_QUOTA_OK,
                    {N_("The quota on {path} has room."), N_("The quota on {path} has room.")}},
    [LEVEL_UNSURE] = {FINDING_QUOTA_UNKNOWN,
                      {N_("The figures for the quota on {path} are incomplete."),
                       N_("The figures for the quota on {path} are incomplete.")}},
    [LEVEL_NEARLY] = {FINDING_QUOTA_NEARLY_FULL,
                      {N_("The space quota on {path} is nearly full."),
                       N_("The quota for the number of files on {path} is nearly full.")}},
    [LEVEL_SOFT] = {FINDING_QUOTA_OVER_SOFT,
                    {N_("The space quota on {path} is over its soft limit."),
                     N_("The quota for the number of files on {path} is over its soft limit.")}},
    [LEVEL_EXPIRED] =
        {FINDING_QUOTA_GRACE_EXPIRED,
         {N_("The space quota on {path} is exceeded, and its grace time has expired."),
          N_("The quota for the number of files on {path} is exceeded, and its grace "
             "time has expired.")}},
    [LEVEL_FULL] = {FINDING_QUOTA_FULL,
                    {N_("The space quota on {path} is full."),
                     N_("The quota for the number of files on {path} is full.")}},
};

static const struct {
    const char *limited;
    const char *partial;
    const char *unlimited;
    const char *unknown;
} uses[METRIC_KINDS] = {
    [METRIC_SPACE] = {N_("Space: {used} of {limit} ({percent})."),
                      N_("Space: at least {used} of {limit}."), N_("Space: {used}, with no limit."),
                      N_("Space: an unknown amount of {limit}.")},
    [METRIC_FILES] = {N_("Files: {used} of {limit} ({percent})."),
                      N_("Files: at least {used} of {limit}."), N_("Files: {used}, with no limit."),
                      N_("Files: an unknown number of {limit}.")},
};

static const char *const owners[] = {
    [OWNER_GROUP] = N_("It is the quota of group {name}, and counts all of that group's files."),
    [OWNER_PROJECT] = N_("It is the quota of project {name}, and counts everyone's files in it."),
    /* TRANSLATORS: a fileset is a part of a GPFS file system; keep the word. */
    [OWNER_FILESET] = N_("It is the quota of fileset {name}, and counts everyone's files in it."),
    [OWNER_FOLDER] = N_("It is the quota of the folder {name}, and counts everyone's files in it."),
};

struct value quota_amount(const char *name, enum metric metric, int64_t amount)
{
    return metric == METRIC_SPACE ? SIZE(name, amount) : NUMBER(name, amount);
}

static enum level level_of(const struct gauge *gauge)
{
    if (gauge_limit(gauge) == UNLIMITED)
        return LEVEL_FINE;
    if (gauge->used == UNKNOWN)
        return LEVEL_UNSURE;
    if (gauge->hard != UNLIMITED && gauge->used >= gauge->hard - gauge->in_doubt)
        return LEVEL_FULL;
    if (gauge->used > gauge->soft)
        return gauge->grace == 0 ? LEVEL_EXPIRED : LEVEL_SOFT;
    if (gauge_percent(gauge) >= NEARLY_FULL_PERCENT)
        return LEVEL_NEARLY;
    return gauge->is_partial ? LEVEL_UNSURE : LEVEL_FINE;
}

static void say_use(struct diagnosis *d, struct finding *finding, const struct gauge *gauge,
                    enum metric metric)
{
    const int64_t limit = gauge_limit(gauge);
    const bool is_sure = gauge->used != UNKNOWN && !gauge->is_partial;
    const char *source = is_sure ? uses[metric].limited : uses[metric].partial;
    if (limit == UNLIMITED && !is_sure)
        return;
    if (limit == UNLIMITED)
        source = uses[metric].unlimited;
    else if (gauge->used == UNKNOWN)
        source = uses[metric].unknown;
    diagnosis_say(d, finding,
                  SAY(source, quota_amount("used", metric, gauge->used),
                      quota_amount("limit", metric, limit),
                      PERCENT("percent", gauge_percent(gauge))));
    if (gauge_percent(gauge) != UNKNOWN)
        *VEC_ADD(d->arena, &finding->bars) = (struct bar){metric, *gauge};
}

static void say_limits(struct diagnosis *d, struct finding *finding, const struct gauge *gauge,
                       enum metric metric)
{
    const enum level level = level_of(gauge);
    if (gauge->soft < gauge->hard && gauge->hard != UNLIMITED)
        diagnosis_say(
            d, finding,
            SAY("The hard limit is {limit}.", quota_amount("limit", metric, gauge->hard)));
    if (level == LEVEL_FULL && gauge->used < gauge->hard)
        diagnosis_say(d, finding,
                      /* TRANSLATORS: "in doubt" is GPFS's own term for use not yet counted. */
                      SAY("A further {amount} is `in_doubt`, and counts against the hard limit.",
                          quota_amount("amount", metric, gauge->in_doubt)));
    if (level == LEVEL_SOFT && gauge->grace != UNKNOWN)
        diagnosis_say(d, finding,
                      SAY("Grace time left: {time}. After that, writing fails until use is below "
                          "the soft limit.",
                          DURATION("time", gauge->grace)));
    else if (level == LEVEL_SOFT)
        diagnosis_say(
            d, finding,
            SAY("Writing fails when the grace time ends. How much is left is not known."));
}

static void say_origin(struct diagnosis *d, struct finding *finding, const struct quota *quota)
{
    if (quota->owner != OWNER_USER)
        diagnosis_say(d, finding, SAY(owners[quota->owner], TEXT("name", quota->name)));
    else if (d->snapshot->is_for_other)
        diagnosis_say(d, finding,
                      SAY("It is the quota of user {name}.", TEXT("name", quota->name)));
    if (quota->pool)
        diagnosis_say(d, finding,
                      SAY("It holds for storage pool {name}.", TEXT("name", quota->pool)));
    if (quota->pattern)
        return;
    diagnosis_say(d, finding,
                  quota->measured > 0
                      ? SAY("These figures are from {time}.", TIME("time", quota->measured))
                      : SAY("The age of these figures is not known."));
    if (finding->severity == SEVERITY_ERROR && d->snapshot->now - quota->measured > STALE_AFTER)
        finding->severity = SEVERITY_WARNING;
}

struct shortage quota_judge(struct diagnosis *d, const struct quota *quota, const char *where)
{
    const struct gauge *gauges = quota->gauges;
    const enum metric worst = level_of(&gauges[METRIC_FILES]) > level_of(&gauges[METRIC_SPACE])
                                  ? METRIC_FILES
                                  : METRIC_SPACE;
    const enum level level = level_of(&gauges[worst]);
    struct finding *finding = diagnosis_add(
        d, levels[level].kind, NULL, SAY(levels[level].headlines[worst], TEXT("path", where)));
    /* A file does not say whether its limit is enforced. */
    if (level >= LEVEL_EXPIRED && quota->pattern)
        diagnosis_say(d, finding,
                      worst == METRIC_SPACE
                          ? SAY("Writing there fails until space is freed.")
                          : SAY("No new file can be made there until some are deleted."));
    say_origin(d, finding, quota);
    for (enum metric metric = 0; metric < METRIC_KINDS; metric++) {
        say_use(d, finding, &gauges[metric], metric);
        say_limits(d, finding, &gauges[metric], metric);
    }
    return (struct shortage){finding, worst};
}
