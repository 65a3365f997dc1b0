/* Runs the checks, then lets the site have its say. */
#include "diagnose/checks.h"

#include "base/buf.h"
#include "diagnose/hints.h"
#include "diagnose/log.h"

#include <string.h>

static void (*const checks[PROBE_COUNT])(struct diagnosis *d) = {
    [PROBE_JOBS] = check_jobs,
    [PROBE_ACCOUNTING] = check_accounting,

    [PROBE_PARTITIONS] = check_partitions,

    [PROBE_GPU] = check_gpu,

    [PROBE_QUOTA] = check_quota,

    [PROBE_ENVIRONMENT] = check_environment,
    [PROBE_HTTP] = check_http,

    [PROBE_SSH] = check_ssh,
    [PROBE_COPY_BACK] = check_copy_back_trial,
};

static void replace_fixes(struct diagnosis *d, const struct site_override *override,
                          struct finding *finding)
{
    finding->fixes.count = 0;
    VEC_EACH (fix, &override->fix) {
        struct buf command = {.arena = d->arena};
        const char *at = *fix;
        for (const char *blank; finding->job && (blank = strstr(at, "{job}"));) {
            buf_add(&command, at, (size_t)(blank - at));
            buf_puts(&command, str_shell_word(d->arena, finding->job));
            at = blank + strlen("{job}");
        }
        buf_puts(&command, at);
        if (!strstr(at, "{job}"))
            diagnosis_fix(d, finding, SAY("Your centre's advice:"), buf_text(&command));
    }
}

/* False if the site silences the finding. */
static bool apply_overrides(struct diagnosis *d, struct finding *finding)
{
    VEC_EACH (override, &d->snapshot->site.overrides) {
        if (!str_eq(override->code, finding_type(finding->kind)->code))
            continue;
        if (override->is_silenced)
            return false;
        for (size_t i = 0; severity_names[i]; i++)
            if (str_eq(override->severity, severity_names[i]))
                finding->severity = (enum severity)i;
        if (override->replaces_fix)
            replace_fixes(d, override, finding);
    }
    return true;
}

static bool is_kept(struct diagnosis *d, struct finding *finding)
{
    const bool bears_on_it = diagnosis_wants(d, finding->kind) ||
                             finding_type(finding->kind)->subject == SUBJECT_SCHEDULER ||
                             (d->inquiry.job && finding->job) ||
                             (d->inquiry.answer && str_eq(d->inquiry.answer, finding->answer));
    return bears_on_it && apply_overrides(d, finding);
}

static bool comes_before(const struct finding *a, const struct finding *b)
{
    if (a->severity == b->severity && a->ended && b->ended && a->ended != b->ended)
        return a->ended > b->ended;
    return a->severity != b->severity ? a->severity < b->severity : a->kind < b->kind;
}

struct diagnosis diagnose(struct arena *arena, const struct snapshot *snapshot,
                          const struct inquiry *inquiry)
{
    struct diagnosis d = {.arena = arena, .snapshot = snapshot, .inquiry = *inquiry};
    for (unsigned probe = 0; probe < PROBE_COUNT; probe++)
        if (inquiry->probes & BIT(probe) && checks[probe])
            checks[probe](&d);
    check_gpu_for_jobs(&d);
    check_given_log(&d);
    check_scripts(&d);
    hints_check(&d);
    check_scheduler(&d);

    struct findings kept = {0};
    VEC_EACH (finding, &d.findings) {
        if (!is_kept(&d, *finding))
            continue;
        struct finding **slot = VEC_ADD(arena, &kept);
        for (; slot > kept.items && comes_before(*finding, slot[-1]); slot--)
            *slot = slot[-1];
        *slot = *finding;
    }
    d.findings = kept;
    return d;
}
