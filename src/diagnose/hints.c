#include "diagnose/hints.h"

#include "diagnose/ended.h"
#include "diagnose/quota.h"
#include "text/unicode.h"

#define MAINTENANCE_HORIZON (7 * DAY)
#define LIFETIME DAY
#define FAILURE_LIFETIME (7 * DAY)
#define ON(source) (UINT64_C(1) << SOURCE_##source)

enum { MAX_OF_A_TOPIC = 3, MAX_FAILURES = 30, MAX_NODES_WIDTH = 40 };

_Static_assert(SOURCE_COUNT <= 64, "a set of sources is one word");

static const struct {
    uint64_t needs; /* without these, finding nothing proves nothing */
    uint64_t refined_by;
} topics[HINT_TOPICS] = {
    [HINT_QUOTA] = {ON(VOLUME) | ON(QUOTA) | ON(QUOTA_FILE), 0},
    [HINT_STUCK] = {ON(JOBS),
                    ON(JOB) | ON(PARTITIONS) | ON(NODES) | ON(LIMITS) | ON(GRANTS) | ON(GROUPS)},
    [HINT_FAILED] = {ON(JOBS) | ON(HISTORY), 0},
    [HINT_GPU] = {ON(JOBS), 0},
    [HINT_MAINTENANCE] = {ON(RESERVATIONS), 0},
};

static const char *const failures[FINDING_KIND_COUNT] = {
    [FINDING_JOB_OUT_OF_MEMORY] = N_("Job {job} ran out of memory."),
    [FINDING_JOB_TIME_LIMIT] = N_("Job {job} was stopped at its time limit."),
    [FINDING_JOB_NODE_FAILURE] = N_("Job {job} was lost when a node failed."),
    [FINDING_JOB_PREEMPTED] = N_("Job {job} was stopped to make room for another."),
    [FINDING_OUTPUT_UNDELIVERED] = N_("The output of job {job} was not delivered."),
};

struct inquiry hints_inquiry(int64_t since)
{
    return (struct inquiry){.probes = BIT(PROBE_QUOTA) | BIT(PROBE_JOBS),
                            .subjects = BIT(SUBJECT_QUOTA) | BIT(SUBJECT_WAITING) |
                                        BIT(SUBJECT_RUNNING) | BIT(SUBJECT_FAILED) |
                                        BIT(SUBJECT_PARTITIONS),
                            .hints_since = since};
}

/* Whoever sat at an interactive job saw how it ended. */
static void note_failure(struct diagnosis *d, const struct job *job)
{
    if (job->state != JOB_ENDED || job->is_foreign || !job->is_batch || job_is_later_part(job) ||
        job->end <= d->inquiry.hints_since)
        return;
    enum finding_kind kind = ended_verdict(&(struct end){.job = job});
    if (job->copy_back.status == STAGE_OUT_FAILED)
        kind = FINDING_OUTPUT_UNDELIVERED;
    if (finding_type(kind)->severity != SEVERITY_ERROR)
        return;
    const char *source = failures[kind] ? failures[kind] : N_("Job {job} failed.");
    diagnosis_add(d, kind, job, SAY(source, diagnosis_job(d, job)))->ended = job->end;
}

/* Sorting findings takes time by the square, and an array may fail by the thousand. */
static void keep_latest(struct diagnosis *d, size_t first)
{
    struct finding **items = d->findings.items;
    size_t kept = first;
    for (; kept < d->findings.count && kept < first + MAX_FAILURES; kept++) {
        for (size_t i = kept + 1; i < d->findings.count; i++) {
            struct finding *other = items[i];
            if (other->ended > items[kept]->ended) {
                items[i] = items[kept];
                items[kept] = other;
            }
        }
    }
    d->findings.count = kept;
}

static void check_failures(struct diagnosis *d)
{
    const struct snapshot *snapshot = d->snapshot;
    const size_t first = d->findings.count;
    /* Of PBS, only the jobs that are not current are asked for. */
    if (!diagnosis_is_pbs(d) || snapshot_has(snapshot, SOURCE_JOBS))
        diagnosis_need(d, SOURCE_HISTORY, NULL);
    VEC_EACH (job, &snapshot->jobs)
        note_failure(d, job);
    VEC_EACH (job, &snapshot->accounted)
        note_failure(d, job);
    keep_latest(d, first);
}

static void check_held_gpus(struct diagnosis *d)
{
    VEC_EACH (job, &d->snapshot->jobs) {
        if (job->state != JOB_RUNNING || job->is_foreign || job->resources.gpus <= 0 ||
            (job->is_batch && !job_is_session(job)))
            continue;
        diagnosis_add(d, FINDING_GPU_HELD, job,
                      SAY_COUNT("Interactive job {job} still holds {count} GPU.",
                                "Interactive job {job} still holds {count} GPUs.",
                                job->resources.gpus, diagnosis_job(d, job)));
    }
}

static const struct reservation *next_maintenance(const struct snapshot *snapshot)
{
    const struct reservation *next = NULL;
    VEC_EACH (it, &snapshot->reservations)
        if (it->is_maintenance && it->start > snapshot->now &&
            it->start - snapshot->now <= MAINTENANCE_HORIZON && (!next || it->start < next->start))
            next = it;
    return next;
}

static void check_maintenance(struct diagnosis *d)
{
    if (diagnosis_is_pbs(d) || !diagnosis_need(d, SOURCE_RESERVATIONS, NULL))
        return;
    const struct reservation *next = next_maintenance(d->snapshot);
    if (next && next->nodes)
        diagnosis_add(d, FINDING_MAINTENANCE_AHEAD, NULL,
                      SAY("Maintenance from {start} to {end} on {nodes}.",
                          TIME("start", next->start), TIME("end", next->end),
                          TEXT("nodes", unicode_shorten(d->arena, next->nodes, MAX_NODES_WIDTH))));
}

void hints_check(struct diagnosis *d)
{
    if (!d->inquiry.hints_since)
        return;
    check_failures(d);
    check_held_gpus(d);
    check_maintenance(d);
}

/* HINT_TOPICS if it is worth no hint. */
static enum hint_topic topic_of(const struct finding *finding)
{
    const struct finding_type *type = finding_type(finding->kind);
    if (finding->kind == FINDING_GPU_HELD)
        return HINT_GPU;
    if (finding->kind == FINDING_MAINTENANCE_AHEAD)
        return HINT_MAINTENANCE;
    if (type->subject == SUBJECT_QUOTA && type->severity != SEVERITY_INFO &&
        finding->kind != FINDING_FILESYSTEM_UNREACHABLE)
        return HINT_QUOTA;
    if (type->subject == SUBJECT_FAILED && finding->ended)
        return HINT_FAILED;
    const bool is_stuck = type->severity == SEVERITY_ERROR || finding->severity == SEVERITY_ERROR;
    return type->subject == SUBJECT_WAITING && is_stuck && finding->job ? HINT_STUCK : HINT_TOPICS;
}

static void add_figures(struct arena *arena, struct finding *brief, const struct finding *finding)
{
    const struct bar *fullest = NULL;
    VEC_EACH (bar, &finding->bars)
        if (!fullest || gauge_percent(&bar->gauge) > gauge_percent(&fullest->gauge))
            fullest = bar;
    if (!fullest || fullest->gauge.is_partial)
        return;
    const struct gauge *gauge = &fullest->gauge;
    const char *source = fullest->metric == METRIC_SPACE
                             ? N_("Space: {used} of {limit} ({percent}).")
                             : N_("Files: {used} of {limit} ({percent}).");
    const struct phrase *use = SAY(source, quota_amount("used", fullest->metric, gauge->used),
                                   quota_amount("limit", fullest->metric, gauge_limit(gauge)),
                                   PERCENT("percent", gauge_percent(gauge)));
    const struct phrase *grace = SAY("Grace time left: {time}.", DURATION("time", gauge->grace));
    const bool is_in_grace = finding->kind == FINDING_QUOTA_OVER_SOFT && gauge->grace > 0;
    *VEC_ADD(arena, &brief->sentences) = phrase_keep(arena, is_in_grace ? grace : use);
}

static int64_t expiry_of(const struct snapshot *snapshot, const struct hint *hint)
{
    const int64_t latest = snapshot->now + LIFETIME;
    int64_t end = latest;
    if (hint->topic == HINT_FAILED)
        return hint->finding.ended + FAILURE_LIFETIME;
    if (hint->topic == HINT_MAINTENANCE)
        end = next_maintenance(snapshot)->start;
    const struct job *job =
        hint->topic == HINT_GPU ? snapshot_current_job(snapshot, hint->finding.job) : NULL;
    if (job && job->start > 0 && job->time_limit > 0 && job->time_limit != UNLIMITED)
        end = job->start + job->time_limit;
    return end < latest ? end : latest;
}

static struct hint hint_of(struct arena *arena, const struct snapshot *snapshot,
                           const struct finding *finding)
{
    struct hint hint = {.topic = topic_of(finding),
                        .finding = {.kind = finding->kind,
                                    .severity = finding->severity,
                                    .answer = finding->answer,
                                    .job = finding->job,
                                    .ended = finding->ended},
                        .command = "hpchelp doctor quota",
                        .checked = snapshot->now};
    *VEC_ADD(arena, &hint.finding.sentences) = finding->sentences.items[0];
    add_figures(arena, &hint.finding, finding);
    if (finding->job)
        hint.command = arena_printf(arena, "hpchelp job %s", str_shell_word(arena, finding->job));
    else if (hint.topic == HINT_MAINTENANCE)
        hint.command = finding->answer ? arena_printf(arena, "hpchelp show %s", finding->answer)
                                       : "scontrol show reservation";
    hint.expires = expiry_of(snapshot, &hint);
    return hint;
}

/* The weightiest status among the fetches from these sources. */
static enum status status_of(const struct snapshot *snapshot, uint64_t sources, bool *is_pending)
{
    enum status worst = STATUS_UNASKED;
    VEC_EACH (fetch, &snapshot->fetches) {
        if (!(sources & UINT64_C(1) << (*fetch)->source))
            continue;
        worst = (*fetch)->status > worst ? (*fetch)->status : worst;
        *is_pending |= (*fetch)->status == STATUS_PENDING;
    }
    return worst;
}

static bool has_job(const struct hints *hints, const char *job)
{
    VEC_EACH (hint, hints)
        if (job && str_eq(hint->finding.job, job))
            return true;
    return false;
}

static bool is_requeued(const struct snapshot *snapshot, const struct finding *finding)
{
    const struct job *job = finding->ended ? snapshot_current_job(snapshot, finding->job) : NULL;
    return job && (job->state == JOB_WAITING || job->state == JOB_RUNNING);
}

static struct hints found_on(struct arena *arena, const struct diagnosis *d, enum hint_topic topic)
{
    struct hints found = {0};
    VEC_EACH (finding, &d->findings)
        if (topic_of(*finding) == topic && found.count < MAX_OF_A_TOPIC &&
            !has_job(&found, (*finding)->job) && !is_requeued(d->snapshot, *finding))
            *VEC_ADD(arena, &found) = hint_of(arena, d->snapshot, *finding);
    return found;
}

struct hints hints_update(struct arena *arena, const struct hints *old, const struct diagnosis *d)
{
    struct hints hints = {0};
    for (enum hint_topic topic = 0; topic < HINT_TOPICS; topic++) {
        bool awaits = false;
        bool may_change = false;
        const enum status status = status_of(d->snapshot, topics[topic].needs, &awaits);
        status_of(d->snapshot, topics[topic].refined_by, &may_change);
        const struct hints found = found_on(arena, d, topic);
        const bool is_sure = !may_change && (found.count || (!awaits && status <= STATUS_OK));
        VEC_EACH (hint, is_sure ? &found : old)
            if (hint->topic == topic)
                *VEC_ADD(arena, &hints) = *hint;
    }
    return hints;
}
