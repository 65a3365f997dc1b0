#include "ask/settle.h"

#include "ask/collect.h"

enum { JUST_NOW = 3 * 3600 }; /* seconds */

static const unsigned quick_probes = BIT(PROBE_JOBS) | BIT(PROBE_ACCOUNTING) | BIT(PROBE_QUOTA);
static const double least_odds = 0.04;
static const double sure_share = 0.7;

/* How many times likelier a finding makes the answer that it points to, and one on its subject. */
static const struct {
    double own;
    double related;
} gains[] = {[SEVERITY_ERROR] = {25, 10}, [SEVERITY_WARNING] = {3, 1}, [SEVERITY_INFO] = {2, 1}};

struct candidate {
    const char *id;
    unsigned subjects;
    double odds;
    double gain;
    const struct finding *witness; /* the finding that gave the gain */
};

struct candidates {
    struct candidate *items;
    size_t count;
};

static struct candidates gather(struct session *session, const struct matches *matches,
                                struct inquiry *inquiry)
{
    struct candidates candidates = {0};
    for (size_t i = 0; i < matches->ids.count && matches->odds[i] >= least_odds; i++) {
        struct answer answer;
        if (!kb_answer(&session->kb, matches->ids.items[i], "en", NULL, &answer))
            break;
        const unsigned subjects = check_set(subject_names, &answer.findings);
        inquiry->probes |= check_set(probe_names, &answer.probes) & quick_probes;
        inquiry->subjects |= subjects;
        *VEC_ADD(session->arena, &candidates) =
            (struct candidate){matches->ids.items[i], subjects, matches->odds[i], 1, NULL};
    }
    return candidates;
}

static void hear(struct candidate *candidate, const struct finding *finding, bool is_old)
{
    const enum subject subject = finding_type(finding->kind)->subject;
    const enum severity severity = is_old ? SEVERITY_INFO : finding->severity;
    const double gain = str_eq(finding->answer, candidate->id) ? gains[severity].own
                        : candidate->subjects & BIT(subject)   ? gains[severity].related
                                                               : 1;
    if (gain > candidate->gain && subject != SUBJECT_COMPLETED && subject != SUBJECT_RUNNING) {
        candidate->gain = gain;
        candidate->witness = severity == SEVERITY_ERROR ? finding : NULL;
    }
}

static void sort(struct candidates *candidates)
{
    VEC_EACH (next, candidates) {
        struct candidate moved = *next;
        moved.odds *= moved.gain;
        struct candidate *slot = next;
        for (; slot > candidates->items && moved.odds > slot[-1].odds; slot--)
            *slot = slot[-1];
        *slot = moved;
    }
}

/* Answers that one finding bears out would all show it first, so they do not compete. */
static bool is_decided(const struct candidates *candidates, const struct evidence *evidence)
{
    double all = 1 + evidence->rest + confidence_odds(evidence->off_topic, evidence->best);
    double agreeing = 0;
    VEC_EACH (candidate, candidates) {
        all += candidate->odds - candidate->odds / candidate->gain;
        agreeing += candidate->witness == candidates->items->witness ? candidate->odds : 0;
    }
    return agreeing >= sure_share * all;
}

bool settle_matches(struct session *session, struct matches *matches, const char *job)
{
    if (matches->confidence != CONFIDENCE_UNSURE || session->options.no_probe ||
        matches->evidence.off_topic >= matches->evidence.best)
        return false;
    struct inquiry inquiry = {.job = job};
    struct candidates candidates = gather(session, matches, &inquiry);
    if (!inquiry.probes)
        return false;
    collect_all(session, &inquiry, 1);
    VEC_EACH (finding, &session->report.diagnosis.findings) {
        const int64_t ended = (*finding)->ended;
        VEC_EACH (candidate, &candidates)
            hear(candidate, *finding, !job && ended && session->snapshot.now - ended > JUST_NOW);
    }
    sort(&candidates);
    for (size_t i = 0; i < candidates.count; i++) {
        matches->ids.items[i] = candidates.items[i].id;
        matches->odds[i] = candidates.items[i].odds / candidates.items->odds;
    }
    if (candidates.items->witness && is_decided(&candidates, &matches->evidence))
        matches->confidence = CONFIDENCE_SURE;
    return candidates.items->witness;
}
