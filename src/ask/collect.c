#include "ask/collect.h"

#include "ask/notices.h"
#include "ask/replay.h"
#include "base/file.h"
#include "kb/documents.h"

/* However a diagnosis goes, the scheduler is not asked without end. */
enum { MAX_FETCHES = 64 };

/* An index from before there were patterns borrows those of this release. */
static void load_patterns(struct session *session)
{
    struct library library = {0};
    documents_read_keys(&session->kb.db, &library);
    bool has_patterns = false;
    VEC_EACH (entry, &library.entries)
        has_patterns |= entry->layer == LAYER_CORE && entry->patterns.count;
    if (!has_patterns) {
        struct kb core;
        const char *path = file_installed(session->arena, "share/hpchelp/core.db");
        if (kb_open(session->arena, path, &core, &(struct error){0}) == 0)
            documents_read_keys(&core.db, &library);
        else
            db_fail(&session->kb.db, "it has no patterns for logs");
        kb_close(&core);
    }
    session->snapshot.patterns = patterns_of(session->arena, &library);
}

static struct diagnosis judge(struct session *session, struct arena *arena,
                              const struct inquiry *inquiry)
{
    const struct snapshot *snapshot = &session->snapshot;
    if ((snapshot->logs.count || snapshot->given_log) && !snapshot->patterns.count)
        load_patterns(session);
    return diagnose(arena, snapshot, inquiry);
}

static bool start_needs(struct session *session, const struct inquiry *inquiry,
                        collect_watch_fn *watch, void *context)
{
    struct arena scratch = {0};
    session->snapshot.is_late = session->prober.runner.alarm_has_rung;
    const struct diagnosis draft = judge(session, &scratch, inquiry);
    const size_t before = session->snapshot.fetches.count;
    VEC_EACH (need, &draft.needs)
        if (session->snapshot.fetches.count < MAX_FETCHES &&
            (!session->options.no_probe || probe_is_local(need->source)))
            probe_start(&session->prober, need->source, need->key);
    if (watch && session->snapshot.fetches.count == before)
        watch(&draft, context);
    arena_release(&scratch);
    return session->snapshot.fetches.count > before;
}

static bool supply_needs(struct session *session, const struct inquiry *inquiry, bool is_last)
{
    struct arena scratch = {0};
    const struct diagnosis draft = judge(session, &scratch, inquiry);
    const size_t before = session->snapshot.fetches.count;
    replay_supply(session, &draft, is_last);
    arena_release(&scratch);
    return session->snapshot.fetches.count > before;
}

static void gather(struct session *session, const struct inquiry *inquiries, size_t count,
                   collect_watch_fn *watch, void *context)
{
    if (!session->prober.snapshot)
        session->prober = prober_new(&session->snapshot, &session->settings);
    /* Each result is acted on at once, so that one tool that hangs holds up no other's follow-up.
     */
    for (bool goes_on = true; goes_on;) {
        goes_on = false;
        for (size_t i = 0; i < count; i++)
            goes_on |= session->replay ? supply_needs(session, &inquiries[i], false)
                                       : start_needs(session, &inquiries[i], watch, context);
        for (size_t i = 0; i < count && !goes_on && session->replay; i++)
            goes_on = supply_needs(session, &inquiries[i], true);
        goes_on = goes_on || runner_wait(&session->prober.runner);
    }
}

static void collect_several(struct session *session, const struct inquiry *inquiries, size_t count,
                            collect_watch_fn *watch, void *context)
{
    const struct inquiry *last = &inquiries[count - 1];
    if ((!session->options.no_probe && last->probes) || session->snapshot.scripts.count)
        gather(session, inquiries, count, watch, context);
    struct diagnosis *diagnosis = &session->report.diagnosis;
    *diagnosis = judge(session, session->arena, last);
    VEC_EACH (finding, &diagnosis->findings)
        if ((*finding)->answer && !kb_is_visible(&session->kb, (*finding)->answer))
            (*finding)->answer = NULL;
}

void collect_watched(struct session *session, const struct inquiry *inquiry,
                     collect_watch_fn *watch, void *context)
{
    collect_several(session, inquiry, 1, watch, context);
}

void collect_all(struct session *session, const struct inquiry *inquiries, size_t count)
{
    collect_several(session, inquiries, count, NULL, NULL);
}

void collect(struct session *session, const struct inquiry *inquiry)
{
    collect_all(session, inquiry, 1);
    if (!session->replay) /* the notices of today say nothing of that moment */
        notices_lead(session);
}
