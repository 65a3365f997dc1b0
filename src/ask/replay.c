#include "ask/replay.h"

#include "kb/documents.h"

/* A fix is a command to paste and an address is where people turn, so the index is trusted before
 * the file. */
static void keep_own(struct session *session, const struct site *own)
{
    struct site *site = &session->snapshot.site;
    if (own->name) {
        site->support_email = own->support_email;
        site->support_url = own->support_url;
        site->portal = own->portal;
        site->login_host = own->login_host;
        site->login_port = own->login_port;
    }
    bool lacks_fix = false;
    VEC_EACH (override, &site->overrides) {
        bool is_known = false;
        VEC_EACH (known, &own->overrides) {
            if (known->replaces_fix && str_eq(known->code, override->code)) {
                override->fix = known->fix;
                is_known = true;
            }
        }
        lacks_fix |= override->replaces_fix && !is_known;
    }
    if (lacks_fix)
        session_note(session, SAY("The centre's own fixes are not in a snapshot. To see them, give "
                                  "its index with `--db`."));
}

void replay_adopt(struct session *session, const struct record *record)
{
    struct snapshot *snapshot = &session->snapshot;
    const struct site own = snapshot->site;
    session->replay = arena_alloc(session->arena, sizeof *session->replay);
    session->replay->occasion = record->occasion;
    VEC_EACH (fetch, &record->snapshot.fetches)
        *VEC_ADD(session->arena, &session->replay->fetches) = *fetch;
    *snapshot = record->snapshot;
    snapshot->fetches.items = NULL;
    snapshot->fetches.count = 0;
    snapshot->site = own;
    record_overlay_site(&snapshot->site, &record->snapshot.site);
    keep_own(session, &own);
}

int replay_open(struct session *session)
{
    struct options *options = &session->options;
    struct error *error = &session->report.error;
    struct record record;
    if (record_load(session->arena, options->replay, &record, error) < 0)
        return -1;
    const struct snapshot *recorded = &record.snapshot;
    if (options->user && !str_eq(options->user, recorded->user)) {
        error->hint = recorded->user;
        return error_set(error, ERROR_BAD_VALUE, "--user %s", options->user);
    }
    options->user = recorded->user;
    options->no_probe = false;
    session->settings.logs_gaps = false;
    session_note(session, SAY("From a snapshot of {user} on {host}, taken {time}. Its writer could "
                              "have changed it: run no command from it as root.",
                              TEXT("user", recorded->user), TEXT("host", recorded->host),
                              TIME("time", recorded->now)));
    if (!options->cluster)
        site_load(session->arena, documents_site(&session->kb.db), recorded->site.cluster,
                  recorded->host, &session->snapshot.site);
    replay_adopt(session, &record);
    return 0;
}

static struct fetch *find_recorded(const struct replay *replay, enum source source, const char *key)
{
    VEC_EACH (fetch, &replay->fetches)
        if ((*fetch)->source == source && (!key || str_eq((*fetch)->key, key)))
            return *fetch;
    return NULL;
}

/* A job that came with the whole list need not have been asked for by its id. */
static enum status implied_status(const struct session *session, const struct need *need)
{
    const bool is_past = need->source == SOURCE_PAST_JOB || need->source == SOURCE_STEPS;
    if (!is_past && need->source != SOURCE_JOB)
        return STATUS_UNRECORDED;
    const struct job *job = snapshot_job(&session->snapshot, need->key);
    const struct fetch *list =
        find_recorded(session->replay, is_past ? SOURCE_HISTORY : SOURCE_JOBS, NULL);
    if (!job || !list)
        return STATUS_UNRECORDED;
    bool is_measured = false;
    VEC_EACH (past, &session->snapshot.accounted)
        is_measured |= past->outcome.is_measured && str_eq(past->number, job->number);
    const bool lacks_steps = need->source == SOURCE_STEPS && !is_measured;
    return list->status == STATUS_OK && lacks_steps ? STATUS_UNRECORDED : list->status;
}

static void reveal(struct snapshot *snapshot, struct fetch *fetch)
{
    VEC_EACH (known, &snapshot->fetches)
        if (*known == fetch)
            return;
    *VEC_ADD(snapshot->arena, &snapshot->fetches) = fetch;
}

/* Diagnosis follows up only a few jobs, and keeps to those whose logs it has. */
static void reveal_logs(struct session *session)
{
    VEC_EACH (fetch, &session->replay->fetches)
        if ((*fetch)->source == SOURCE_LOG && (*fetch)->status == STATUS_OK)
            reveal(&session->snapshot, *fetch);
}

void replay_supply(struct session *session, const struct diagnosis *draft, bool is_last)
{
    VEC_EACH (need, &draft->needs) {
        struct fetch *fetch = find_recorded(session->replay, need->source, need->key);
        if (!fetch && is_last) {
            fetch = arena_alloc(session->arena, sizeof *fetch);
            *fetch = (struct fetch){need->source, arena_strdup(session->arena, need->key),
                                    probe_of(need->source), implied_status(session, need), NULL};
        }
        if (fetch)
            reveal(&session->snapshot, fetch);
        if (fetch && fetch->probe == PROBE_JOBS)
            reveal_logs(session);
    }
}
