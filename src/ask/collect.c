#include "ask/collect.h"

/* However a diagnosis goes, the scheduler is not asked without end. */
enum { MAX_FETCHES = 64 };

static bool start_needs(struct session *session, const struct inquiry *inquiry)
{
    struct arena scratch = {0};
    session->snapshot.is_late = session->prober.runner.alarm_has_rung;
    const struct diagnosis draft = diagnose(&scratch, &session->snapshot, inquiry);
    const size_t before = session->snapshot.fetches.count;
    VEC_EACH (need, &draft.needs)
        if (session->snapshot.fetches.count < MAX_FETCHES)
            probe_start(&session->prober, need->source, need->key);
    arena_release(&scratch);
    return session->snapshot.fetches.count > before;
}

void collect(struct session *session, const struct inquiry *inquiry)
{
    if (!session->prober.snapshot)
        session->prober = prober_new(&session->snapshot, &session->settings);
    /* Each result is acted on at once, so that one tool that hangs holds up no other's follow-up.
     */
    if (!session->options.no_probe && inquiry->probes)
        while (start_needs(session, inquiry) || runner_wait(&session->prober.runner))
            continue;
    struct diagnosis *diagnosis = &session->report.diagnosis;
    *diagnosis = diagnose(session->arena, &session->snapshot, inquiry);
    VEC_EACH (finding, &diagnosis->findings)
        if ((*finding)->answer && !kb_is_visible(&session->kb, (*finding)->answer))
            (*finding)->answer = NULL;
}
