#include "chat/walk.h"

#include "ask/collect.h"
#include "kb/chat_files.h"
#include "kb/documents.h"
#include "model/fact.h"

enum { STALE_SECONDS = 60 };

struct walk_step {
    const struct doc *ask;
    const struct doc *say;
    bool is_cause_if_yes;
    const char *answer;
    struct strings confirmed_by;
    struct strings ruled_out_by;
    unsigned checked_by; /* the BIT of a probe, or 0 */
};

struct walk {
    const char *symptoms; /* in the reader's language; may be NULL */
    unsigned probes;
    VEC(struct walk_step) steps; /* those for this scheduler */
};

/* The site's walk, else the core's unless the site has replaced its answer; or NULL. */
static const char *stored_walk(const struct turn *turn, const char *answer)
{
    struct db *db = &turn->session->kb.db;
    const struct chat_files files = chat_files_read(db, answer);
    if (!files.count)
        return NULL;
    struct library layers = {0};
    documents_read_answer(db, answer, "en", &layers);
    const struct entry *site = library_find(&layers, LAYER_SITE, answer);
    const struct chat_file *last = &files.items[files.count - 1];
    return last->is_site || !site || site->mode == MODE_NOTE ? last->json : NULL;
}

bool walk_exists(const struct turn *turn, const char *answer)
{
    return stored_walk(turn, answer) != NULL;
}

static const struct doc *text_of(const struct session *session, json_t *texts)
{
    const char *const wishes[] = {session->report.catalog.lang, session->snapshot.site.language,
                                  "en", json_object_iter_key(json_object_iter(texts))};
    for (size_t i = 0; i < COUNT_OF(wishes); i++) {
        const char *stored = wishes[i] ? json_get_text(session->arena, texts, wishes[i]) : NULL;
        if (stored)
            return doc_decode(session->arena, stored);
    }
    return NULL;
}

static struct walk load(const struct turn *turn, const char *answer)
{
    const struct session *session = turn->session;
    struct arena *arena = session->arena;
    const char *stored = stored_walk(turn, answer);
    json_t *keys = stored ? json_loads(stored, 0, NULL) : NULL;
    const struct strings probes = json_get_texts(arena, keys, "probes");
    struct walk walk = {.symptoms = json_get_text(arena, json_object_get(keys, "symptoms"),
                                                  session->report.catalog.lang),
                        .probes = check_set(probe_names, &probes)};
    const json_t *steps = json_object_get(keys, "steps");
    for (size_t i = 0; i < json_array_size(steps) && i < WALK_MAX_STEPS; i++) {
        const json_t *step = json_array_get(steps, i);
        const char *scheduler = json_get_text(arena, step, "scheduler");
        const struct strings probe = str_split(arena, json_get_text(arena, step, "checked_by"), "");
        if (!scheduler || str_eq(scheduler, fact_schedulers[session->snapshot.scheduler]))
            *VEC_ADD(arena, &walk.steps) = (struct walk_step){
                .ask = text_of(session, json_object_get(step, "ask")),
                .say = text_of(session, json_object_get(step, "say")),
                .is_cause_if_yes = json_get_flag(step, "cause_if") != 0,
                .answer = json_get_text(arena, step, "answer"),
                .confirmed_by = json_get_texts(arena, step, "confirmed_by"),
                .ruled_out_by = json_get_texts(arena, step, "ruled_out_by"),
                .checked_by = check_set(probe_names, &probe),
            };
    }
    json_decref(keys);
    return walk;
}

static bool lists(const struct strings *codes, const struct finding *finding)
{
    return strings_has(codes, finding_type(finding->kind)->code);
}

/* The probes that ran and left nothing out. */
static unsigned complete_probes(const struct diagnosis *diagnosis)
{
    unsigned probes = 0;
    for (enum probe probe = 0; probe < PROBE_COUNT; probe++) {
        const struct fetch *fetch = snapshot_probe(diagnosis->snapshot, probe);
        probes |= fetch && fetch->status == STATUS_OK ? BIT(probe) : 0;
    }
    VEC_EACH (finding, &diagnosis->findings)
        if ((*finding)->kind == FINDING_QUOTA_UNKNOWN)
            probes &= ~BIT(PROBE_QUOTA);
    return probes & diagnosis->inquiry.probes & ~diagnosis->partly_checked & ~diagnosis->not_made;
}

/* Notes which steps the live checks settle, and gives their findings. The report stays as it is. */
static struct findings probe(struct turn *turn, const struct walk *walk, const char *job)
{
    struct report *report = &turn->session->report;
    struct walk_state *state = &turn->context.walk;
    const struct diagnosis shown = report->diagnosis;
    const struct shown_notices notices = report->notices;
    collect(turn->session,
            &(struct inquiry){.probes = walk->probes, .subjects = ALL_BITS, .job = job});
    const struct diagnosis live = report->diagnosis;
    const unsigned complete = complete_probes(&live);
    report->diagnosis = shown;
    report->notices = notices;
    state->probed_at = turn->session->snapshot.now;
    state->confirmed = state->ruled_out = 0;
    for (size_t i = 0; i < walk->steps.count; i++) {
        const struct walk_step *step = &walk->steps.items[i];
        state->ruled_out |= step->checked_by & complete ? BIT(i) : 0;
        VEC_EACH (finding, &live.findings) {
            /* What befell one job says nothing of another that the user may mean. */
            const bool is_telling = !(*finding)->job || job;
            state->confirmed |= lists(&step->confirmed_by, *finding) ? BIT(i) : 0;
            state->ruled_out |= is_telling && lists(&step->ruled_out_by, *finding) ? BIT(i) : 0;
        }
    }
    state->ruled_out &= ~state->confirmed;
    return live.findings;
}

/* Adds the findings that confirm the step to the report. */
static void show_evidence(struct turn *turn, const struct walk_step *step,
                          const struct findings *live)
{
    struct findings *shown = &turn->session->report.diagnosis.findings;
    VEC_EACH (finding, live) {
        bool is_new = lists(&step->confirmed_by, *finding);
        VEC_EACH (other, shown)
            is_new &= (*other)->kind != (*finding)->kind || !str_eq((*other)->job, (*finding)->job);
        if (is_new)
            *VEC_ADD(turn->session->arena, shown) = *finding;
    }
}

static void ask_check(struct turn *turn, const struct walk *walk, bool is_first)
{
    struct session *session = turn->session;
    const struct walk_state *state = &turn->context.walk;
    struct dialogue *dialogue = &session->report.dialogue;
    const int64_t skipped = __builtin_popcount(state->ruled_out & ~state->done);
    dialogue->job = context_job(&turn->context);
    dialogue->check = walk->steps.items[state->step].ask;
    dialogue->check_heading =
        phrase_keep(session->arena, SAY("Check {number} of {all}",
                                        NUMBER("number", __builtin_popcount(state->done) + 1),
                                        NUMBER("all", (int64_t)walk->steps.count - skipped)));
    if (is_first && skipped)
        dialogue->question = phrase_keep(
            session->arena, SAY_COUNT("I have ruled out {count} other cause myself.",
                                      "I have ruled out {count} other causes myself.", skipped));
    /* TRANSLATORS: use words that kb/core/chat.yaml lists under yes, no, unsure and more. */
    const char *hint = N_("Reply yes, no or skip.");
    if (is_first)
        /* TRANSLATORS: use words that kb/core/chat.yaml lists under yes, no, unsure and more. */
        hint = N_("Reply yes, no or skip. Say “more” for the whole answer, or ask something else.");
    dialogue->hint = phrase_keep(session->arena, SAY(hint));
    turn->context.awaited = AWAITED_CHECK;
}

static void advise(struct turn *turn, const struct walk_step *step)
{
    struct dialogue *dialogue = &turn->session->report.dialogue;
    dialogue->job = context_job(&turn->context);
    dialogue->advice = step->say;
    turn_start_menu(turn, SAY("See also (type a number):"));
    turn_offer_answer(turn, step->answer, dialogue->job);
    if (turn->context.choices.count) {
        turn->context.subject = step->answer;
        turn->context.is_unread = true;
    }
    dialogue->question =
        phrase_keep(turn->session->arena, SAY("Does that solve it? If not, say no and we go on."));
    turn->context.walk.done |= BIT(turn->context.walk.step);
    turn->context.awaited = AWAITED_OUTCOME;
}

static unsigned open_steps(const struct walk_state *state, const struct walk *walk)
{
    const unsigned all = (unsigned)((UINT64_C(1) << walk->steps.count) - 1);
    return all & ~state->done & ~state->ruled_out;
}

static void advance(struct turn *turn, const struct walk *walk)
{
    struct session *session = turn->session;
    struct walk_state *state = &turn->context.walk;
    struct findings live = {0};
    if (session->snapshot.now - state->probed_at > STALE_SECONDS || state->confirmed & ~state->done)
        live = probe(turn, walk, context_job(&turn->context));
    const unsigned open = open_steps(state, walk);
    const unsigned confirmed = open & state->confirmed;
    session->report.layout = confirmed ? LAYOUT_JOBS : LAYOUT_TEXT;
    turn->context.subject = state->answer;
    turn_start_menu(turn, NULL);
    if (!open) {
        session_note(session, SAY("Those were all the causes that I know. Paste the exact error "
                                  "here, or ask support:"));
        turn_offer_ticket(turn);
        turn->context.awaited = AWAITED_CHOICE;
        return;
    }
    state->step = (size_t)__builtin_ctz(confirmed ? confirmed : open);
    if (!confirmed) {
        ask_check(turn, walk, !state->done);
        return;
    }
    show_evidence(turn, &walk->steps.items[state->step], &live);
    advise(turn, &walk->steps.items[state->step]);
}

void walk_start(struct turn *turn, const char *answer)
{
    const struct walk walk = load(turn, answer);
    turn->context.walk = (struct walk_state){.answer = answer};
    turn->context.is_unread = true;
    advance(turn, &walk);
}

void walk_start_if_fitting(struct turn *turn, const char *question)
{
    struct report *report = &turn->session->report;
    const struct answer *answer = &report->answers.items[0];
    const struct walk walk = load(turn, answer->id);
    struct walk_state *state = &turn->context.walk;
    if (!walk.symptoms || !utterance_holds(turn->session->arena, question, walk.symptoms))
        return;
    *state = (struct walk_state){.answer = answer->id};
    const struct findings live = probe(turn, &walk, context_job(&turn->context));
    for (size_t i = 0; i < walk.steps.count; i++)
        show_evidence(turn, &walk.steps.items[i], &live);
    const unsigned open = open_steps(state, &walk);
    if (state->confirmed || !open) {
        turn_observe(turn);
        return;
    }
    /* What the site says of it must not be passed over. */
    report->dialogue.is_brief = turn->context.is_unread = !answer->note;
    if (report->dialogue.is_brief)
        turn->context.read.count -=
            str_eq(turn->context.read.items[turn->context.read.count - 1], answer->id);
    turn_start_menu(turn, NULL);
    state->step = (size_t)__builtin_ctz(open);
    ask_check(turn, &walk, true);
}

void walk_reply(struct turn *turn, enum cue reply)
{
    struct walk_state *state = &turn->context.walk;
    const struct walk walk = load(turn, state->answer);
    const bool is_asked = turn->context.awaited == AWAITED_CHECK && state->step < walk.steps.count;
    const bool is_decided = reply == CUE_YES || reply == CUE_NO;
    turn->session->report.layout = LAYOUT_TEXT;
    if (is_asked && is_decided &&
        (reply == CUE_YES) == walk.steps.items[state->step].is_cause_if_yes) {
        advise(turn, &walk.steps.items[state->step]);
    } else if (is_asked && !is_decided && reply != CUE_UNSURE) {
        ask_check(turn, &walk, false);
    } else {
        state->done |= BIT(state->step);
        advance(turn, &walk);
    }
}
