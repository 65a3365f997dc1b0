#include "admin/survey.h"

#include "text/unicode.h"

enum { PATIENCE_MS = 20000 }; /* nobody's prompt waits for this */

enum survey_result survey_cluster(struct session *session, const char **why)
{
    static const enum source needed[] = {SOURCE_PARTITIONS, SOURCE_NODES};
    struct snapshot *snapshot = &session->snapshot;
    *why = "--no-probe was given";
    if (session->options.no_probe)
        return SURVEY_ABSENT;
    if (session->settings.deadline_ms == DEFAULT_DEADLINE_MS)
        session->settings.deadline_ms = PATIENCE_MS;
    session->prober = prober_new(snapshot, &session->settings);
    for (size_t i = 0; i < COUNT_OF(needed); i++)
        probe_start(&session->prober, needed[i], NULL);
    if (snapshot->user)
        probe_start(&session->prober, SOURCE_LIMITS, snapshot->user);
    while (runner_wait(&session->prober.runner))
        ;
    for (size_t i = 0; i < COUNT_OF(needed); i++) {
        const struct fetch *fetch = snapshot_fetch(snapshot, needed[i], NULL);
        if (fetch->status == STATUS_OK)
            continue;
        const bool is_absent = fetch->status == STATUS_UNAVAILABLE || fetch->status == STATUS_OFF;
        const char *absence = snapshot->site.scheduler ? "the pack's scheduler is not on PATH"
                                                       : "neither Slurm nor PBS is on PATH";
        *why = fetch->status == STATUS_OFF       ? "the settings switch the partitions check off"
               : is_absent                       ? absence
               : fetch->status == STATUS_TIMEOUT ? "the scheduler did not reply"
                                                 : "the scheduler could not be asked";
        if (!is_absent && fetch->detail)
            *why = arena_printf(session->arena, "%s (%s)", *why,
                                unicode_printable(session->arena, fetch->detail));
        return is_absent ? SURVEY_ABSENT : SURVEY_FAILED;
    }
    return SURVEY_MADE;
}

const char *survey_duration(struct arena *arena, int64_t seconds)
{
    if (seconds == UNLIMITED)
        return "unlimited";
    if (seconds % DAY == 0 && seconds > DAY)
        return arena_printf(arena, "%lld days", (long long)(seconds / DAY));
    if (seconds % HOUR == 0)
        return arena_printf(arena, "%lld h", (long long)(seconds / HOUR));
    return seconds % MINUTE == 0 ? arena_printf(arena, "%lld min", (long long)(seconds / MINUTE))
                                 : units_clock(arena, seconds);
}

const char *survey_size(struct arena *arena, int64_t bytes)
{
    return bytes % GIB == 0 ? arena_printf(arena, "%lld GB", (long long)(bytes / GIB))
                            : arena_printf(arena, "%lld MB", (long long)(bytes / MIB));
}
