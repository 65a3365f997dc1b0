#include "chat/follow_up.h"

#include "ask/collect.h"
#include "ask/pages.h"
#include "chat/fragment.h"
#include "chat/onward.h"
#include "model/offer.h"
#include "text/message.h"

#include <string.h>

enum {
    MAX_WORDS = 4, /* of content, in a follow-up that says "and" or "it" */
    MAX_CANDIDATES = 3,
    MIN_ID_DIGITS = 3,
};

static bool has(const struct utterance *utterance, enum cue cue)
{
    return utterance->cues & BIT(cue);
}

/* The partition that is all that the message names, or NULL. */
static const char *named_partition(struct turn *turn, const struct utterance *utterance)
{
    struct session *session = turn->session;
    const char *content = strings_join(session->arena, &utterance->content, " ");
    collect(session, &(struct inquiry){.probes = BIT(PROBE_PARTITIONS)});
    session->report.diagnosis = (struct diagnosis){0};
    const struct offers offers = offer_list(session->arena, &session->snapshot);
    VEC_EACH (offer, &offers) {
        const char *name = utterance_units(session->arena, offer->partition->name);
        if (*content ? str_eq(str_trim(session->arena, name), content)
                     : has(utterance, CUE_PARTITION) && strstr(utterance->units, name))
            return offer->partition->name;
    }
    const bool is_gpu = str_eq(content, "gpu") || str_eq(content, "gpus");
    if (is_gpu && offer_with_gpus(&offers))
        return offer_with_gpus(&offers)->partition->name;
    if (!is_gpu &&
        !(utterance->continues && has(utterance, CUE_PARTITION) && utterance->content.count == 1))
        return NULL;
    session_note(session, offers.count ? SAY("I see no partition `{name}` that you may use.",
                                             TEXT("name", content))
                                       : SAY("I cannot see the limits of `{name}` from here.",
                                             TEXT("name", content)));
    return content;
}

static bool depends_on_partition(const struct answer *answer, bool is_called_so)
{
    return str_listed((const char *const[]){"resources", "gpu", NULL}, answer->area) ||
           (is_called_so && str_eq(answer->area, "jobs")) ||
           strings_has(&answer->probes, probe_names[PROBE_PARTITIONS]);
}

static int follow_partition(struct turn *turn, const struct utterance *utterance,
                            const struct answer *subject)
{
    const bool is_fragment = utterance->continues || !has(utterance, CUE_ASKING);
    if (!is_fragment || !(utterance->continues || has(utterance, CUE_PARTITION)) ||
        utterance->content.count > FRAGMENT_WORDS || has(utterance, CUE_IT) ||
        !depends_on_partition(subject, has(utterance, CUE_PARTITION)))
        return 0;
    const char *partition = named_partition(turn, utterance);
    if (!partition)
        return 0;
    const struct context before = turn->context;
    turn->session->report.dialogue.partition = partition;
    const char *job = turn_takes_job(turn, subject->id) ? context_job(&before) : NULL;
    if (turn_show(turn, subject->id, job) < 0)
        return -1;
    if (!job) { /* those on jobs elsewhere were shown before, and are not what is asked now */
        turn->session->report.diagnosis = (struct diagnosis){0};
        turn->context.jobs = before.jobs;
        turn->context.is_about_jobs = before.is_about_jobs;
    }
    const struct matches own =
        search_question(&turn->session->kb.db, utterance->rest, MAX_CANDIDATES);
    if (own.confidence != CONFIDENCE_NONE && own.ids.count &&
        !str_eq(own.ids.items[0], subject->id))
        turn_offer_answer(turn, own.ids.items[0], NULL);
    return 1;
}

/* A message that does not lean on the last one needs both signs. */
static bool bears_on_job(const struct turn *turn, const char *id, bool leans)
{
    struct answer answer;
    if (!turn_answer(turn, id, &answer))
        return false;
    const bool checks_jobs = strings_has(&answer.probes, probe_names[PROBE_JOBS]);
    return leans ? checks_jobs || turn_takes_job(turn, id)
                 : checks_jobs && turn_takes_job(turn, id);
}

static const char *answer_by_action(struct turn *turn, const struct utterance *utterance)
{
    VEC_EACH (action, &turn->vocabulary->actions)
        if (utterance->content.count <= 1 && str_eq(action->lang, utterance->lang) &&
            utterance_holds(turn->session->arena, utterance->rest, action->words) &&
            kb_is_visible(&turn->session->kb, action->answer))
            return action->answer;
    return NULL;
}

/* "Cancel my job" is about the job in question. "Why does my job wait" need not be, and its answer
 * finds the user's jobs by itself. */
static bool acts_on_job(struct turn *turn, const struct utterance *utterance)
{
    struct answer answer;
    return turn->context.is_about_jobs && !turn->context.is_unprompted &&
           !has(utterance, CUE_OTHER) &&
           turn_answer(turn, answer_by_action(turn, utterance), &answer) &&
           !strings_has(&answer.probes, probe_names[PROBE_JOBS]);
}

/* The answer that the words mean when they are about a job, or NULL. */
static const char *answer_on_job(struct turn *turn, const struct utterance *utterance,
                                 const struct matches *own, bool leans)
{
    const char *id = answer_by_action(turn, utterance);
    if (id)
        return id;
    id = fragment_sure(own);
    if (id && bears_on_job(turn, id, leans))
        return id;
    if (id && !has(utterance, CUE_IT) && !has(utterance, CUE_THAT_JOB))
        return NULL;
    if (utterance->content.count > (own->confidence == CONFIDENCE_NONE ? 1 : FRAGMENT_WORDS))
        return NULL;
    const struct matches told = fragment_search(
        turn, map_get(&turn->vocabulary->job_words, utterance->lang), utterance->rest);
    if (told.confidence == CONFIDENCE_NONE || !told.ids.count || !own->ids.count)
        return NULL;
    id = told.ids.items[0];
    const bool is_agreed =
        fragment_sure(&told) ? strings_has(&own->ids, id) : leans && str_eq(own->ids.items[0], id);
    return is_agreed && bears_on_job(turn, id, leans) ? id : NULL;
}

/* Whether the message may name a job of its own. A number before a word is an amount. */
static bool names_job(const struct context *context, const struct utterance *utterance)
{
    VEC_EACH (word, &utterance->content) {
        const size_t digits = strspn(*word, "0123456789");
        const bool is_last = word == utterance->content.items + utterance->content.count - 1;
        if (digits && (!(*word)[digits] || (*word)[digits] == '_') &&
            (is_last || digits >= MIN_ID_DIGITS))
            return true;
    }
    return (has(utterance, CUE_OTHER) && !has(utterance, CUE_IT) && context->is_about_jobs) ||
           (has(utterance, CUE_JOB) && !has(utterance, CUE_THAT_JOB));
}

static int show_for_job(struct turn *turn, const char *id, const struct strings *jobs)
{
    if (jobs->count <= 1)
        return turn_show(turn, id, jobs->count ? jobs->items[0] : NULL);
    if (turn_show(turn, id, NULL) < 0)
        return -1;
    turn->context.jobs = *jobs;
    turn->context.is_about_jobs = true;
    turn_start_menu(turn, SAY("Which job do you mean? Type a number from this list."));
    VEC_EACH (job, jobs)
        turn_offer(
            turn, (struct choice){CHOICE_ANSWER, id, *job},
            message_text(&turn->session->report.catalog, SAY("Job {job}", TEXT("job", *job))));
    return 0;
}

/* "Why?", "and now?", "how do I fix it?" */
static int follow_bare(struct turn *turn, const struct utterance *utterance)
{
    const struct context *context = &turn->context;
    const char *job = has(utterance, CUE_THAT_JOB) && context->jobs.count == 1
                          ? context->jobs.items[0]
                          : context_job(context);
    if (job && !(context->is_unread && context->subject))
        return turn_run(turn, "job", job);
    if (!context->subject || context->is_unread || context->page || !has(utterance, CUE_ASKING))
        return onward_more(turn);
    /* The remedy is in the answer, and a related one would pass for it. */
    session_note(turn->session, SAY("This is the best that I have. If it does not help, say so."));
    return turn_show(turn, context->subject, NULL);
}

/* The subject stays, so that the user can go on from it in other words. */
static int offer_candidates(struct turn *turn, const struct utterance *utterance,
                            const struct strings *ids)
{
    struct session *session = turn->session;
    const struct context before = turn->context;
    struct matches matches = {.confidence = CONFIDENCE_UNSURE, .ids = *ids};
    VEC_EACH (id, ids)
        session_add_answer(session, *id);
    session->report.status = REPORT_UNSURE;
    pages_add(session, utterance->rest, &matches, MAX_CANDIDATES);
    turn_observe(turn);
    if (session->report.status == REPORT_UNSURE)
        turn->context.subject = before.subject;
    return kb_check(&session->kb, &session->report.error) < 0 ? -1 : 1;
}

int follow_up(struct turn *turn, const struct utterance *utterance)
{
    const struct context *context = &turn->context;
    const bool leans =
        utterance->continues || has(utterance, CUE_IT) || has(utterance, CUE_THAT_JOB);
    struct answer subject = {0};
    const bool has_subject = turn_answer(turn, context->subject, &subject);
    if (!utterance->is_short || utterance->content.count > (leans ? MAX_WORDS : FRAGMENT_WORDS) ||
        (!has_subject && !context->jobs.count && !context->question) ||
        (names_job(context, utterance) && !acts_on_job(turn, utterance)))
        return 0;
    const int followed = has_subject ? follow_partition(turn, utterance, &subject) : 0;
    if (followed)
        return followed;

    const struct matches own = fragment_search(turn, NULL, utterance->rest);
    const unsigned plain =
        BIT(CUE_AND) | BIT(CUE_IT) | BIT(CUE_THAT_JOB) | BIT(CUE_ASKING) | BIT(CUE_FILLER);
    if (!utterance->content.count && !(utterance->cues & ~plain) &&
        (leans || !has(utterance, CUE_FILLER) || !fragment_sure(&own)))
        return follow_bare(turn, utterance) < 0 ? -1 : 1;
    const bool has_job = context->is_about_jobs || has(utterance, CUE_THAT_JOB);
    const struct strings jobs = has_job ? context->jobs : (struct strings){0};
    const char *id = has_job || (leans && str_eq(subject.area, "jobs"))
                         ? answer_on_job(turn, utterance, &own, leans)
                         : NULL;
    const bool is_on_job = id != NULL;
    const struct fragment_reading reading = !id && leans
                                                ? fragment_read(turn, utterance, &own, &subject)
                                                : (struct fragment_reading){.id = id};
    id = reading.id;
    if (!id)
        return reading.candidates.count ? offer_candidates(turn, utterance, &reading.candidates)
                                        : 0;
    turn->context.rejections = 0;
    turn->context.seen = (struct strings){0};
    if (!str_eq(id, context->subject))
        turn->context.question = utterance->rest;
    const bool takes_job = is_on_job || (has_job && bears_on_job(turn, id, leans));
    if (takes_job)
        return show_for_job(turn, id, &jobs) < 0 ? -1 : 1;
    if (turn_show(turn, id, NULL) < 0)
        return -1;
    if (!str_eq(reading.other, id))
        turn_offer_answer(turn, reading.other, NULL);
    return 1;
}
