#include "ask/ask.h"

#include "ask/address.h"
#include "ask/collect.h"
#include "ask/gaps.h"
#include "ask/mention.h"
#include "ask/pages.h"
#include "ask/settle.h"
#include "kb/documents.h"
#include "kb/language.h"
#include "kb/page_store.h"
#include "kb/search.h"
#include "text/encoding.h"
#include "text/message.h"
#include "text/terms.h"
#include "text/unicode.h"

#include <string.h>

enum { MAX_OFFERED = 3, MAX_RELATED = 4, MAX_LISTED_PAGES = 5 };

static const unsigned job_probes = BIT(PROBE_JOBS) | BIT(PROBE_ACCOUNTING);

/* The question as UTF-8, or NULL with the error set. It also settles the language. */
static const char *read_question(struct session *session, const char *bytes, size_t length)
{
    struct error *error = &session->report.error;
    if (length > QUESTION_LIMIT) {
        error_set(error, ERROR_QUESTION_TOO_LONG, "%d", QUESTION_LIMIT);
        return NULL;
    }
    const char *question = encoding_decode(session->arena, bytes, length, NULL);
    question = question ? question : arena_copy(session->arena, bytes, length);
    question = str_trim(session->arena, unicode_fold(session->arena, question));
    if (!*question) {
        error_set(error, ERROR_EMPTY_QUESTION, "%s", "");
        return NULL;
    }
    session_prepare_search(session);
    if (!session->lang_is_fixed) {
        const char *lang = language_of(&session->kb.db, question, session->report.catalog.lang);
        if (session_language(session, lang))
            session_speak(session, lang);
    }
    return question;
}

static void add_answers(struct session *session, struct matches *matches, size_t limit)
{
    VEC_EACH (id, &matches->ids)
        if (matches->confidence != CONFIDENCE_NONE && session->report.answers.count < limit)
            session_add_answer(session, *id);
    if (!session->report.answers.count)
        matches->confidence = CONFIDENCE_NONE;
}

struct mentions ask_mentions(struct session *session, const char *question)
{
    const char *id = session->snapshot.scheduler == SCHEDULER_PBS
                         ? mention_find_pbs(session->arena, question)
                         : NULL;
    if (id) {
        struct mentions only = {0};
        *VEC_ADD(session->arena, &only) = (struct mention){id, true};
        return only;
    }
    /* TRANSLATORS: every word, in every case form, that may stand just before a job's number. */
    const char *source = N_("job jobid");
    const struct words words =
        terms_words(session->arena, arena_printf(session->arena, "%s %s", source,
                                                 message_of(&session->report.catalog, source)));
    struct strings job_words = {0};
    VEC_EACH (word, &words)
        strings_add(session->arena, &job_words, word->text);
    return mention_find(session->arena, question, &job_words);
}

static const char *certain_job(const struct mentions *mentions)
{
    return mentions->count && mentions->items[0].is_certain ? mentions->items[0].id : NULL;
}

/* Checks what the first answer names, if it is shown or a finding bears it out, narrowed to a job
 * if the question has one. */
static void tailor(struct session *session, const struct mentions *mentions, bool is_borne_out)
{
    struct report *report = &session->report;
    struct inquiry inquiry = {0};
    if (is_borne_out || (report->status == REPORT_ANSWERED && !report_shows_page(report))) {
        const struct answer *answer = &report->answers.items[0];
        inquiry =
            (struct inquiry){check_set(probe_names, &answer->probes),
                             check_set(subject_names, &answer->findings), answer->id, NULL, 0};
        VEC_EACH (id, &answer->related)
            if (report->related.count < MAX_RELATED && kb_is_visible(&session->kb, *id))
                strings_add(session->arena, &report->related, *id);
    }
    if (certain_job(mentions)) {
        inquiry.job = certain_job(mentions);
        inquiry.probes |= job_probes;
    } else if (report->dialogue.job) {
        inquiry.job = report->dialogue.job;
        inquiry.probes |= job_probes;
    }
    collect(session, &inquiry);
    /* Any other number is a job only if it is one of the user's. */
    VEC_EACH (mention, mentions) {
        if (!inquiry.job && snapshot_job(&session->snapshot, mention->id)) {
            inquiry.job = mention->id;
            inquiry.probes |= job_probes;
            collect(session, &inquiry);
        }
    }
    if (report->diagnosis.job_is_unknown)
        session_note(session, SAY("The scheduler knows no job `{detail}` that you may see.",
                                  TEXT("detail", inquiry.job)));
}

/* Secrets are known by their case too, so the log gets the question as it was typed. */
static void note_gap(struct session *session, const char *typed, size_t length)
{
    const struct report *report = &session->report;
    if (report->status == REPORT_ANSWERED || !session->settings.logs_gaps)
        return;
    const char *question = encoding_decode(session->arena, typed, length, NULL);
    if (question)
        gaps_record(session, report->status == REPORT_UNSURE ? GAP_UNSURE : GAP_NONE, question,
                    report->answers.count ? report->answers.items[0].id : NULL);
}

int ask_question(struct session *session, const char *question, size_t length)
{
    static const enum report_status statuses[] = {[CONFIDENCE_NONE] = REPORT_NONE,
                                                  [CONFIDENCE_UNSURE] = REPORT_UNSURE,
                                                  [CONFIDENCE_SURE] = REPORT_ANSWERED};
    const char *typed = question;
    question = read_question(session, question, length);
    if (!question)
        return -1;
    const struct mentions mentions = ask_mentions(session, question);
    struct matches matches = search_question(&session->kb.db, question, SETTLE_CANDIDATES);
    const bool is_borne_out = settle_matches(session, &matches, certain_job(&mentions));
    add_answers(session, &matches, MAX_OFFERED);
    session->report.status = statuses[matches.confidence];
    pages_add(session, question, &matches, MAX_OFFERED);
    if (kb_check(&session->kb, &session->report.error) < 0)
        return -1;
    tailor(session, &mentions, is_borne_out);
    note_gap(session, typed, length);
    return 0;
}

int ask_search(struct session *session, const char *words, size_t limit)
{
    words = read_question(session, words, strlen(words));
    if (!words)
        return -1;
    session->report.layout = LAYOUT_LIST;
    struct matches matches = search_question(&session->kb.db, words, limit);
    add_answers(session, &matches, limit);
    if (matches.confidence == CONFIDENCE_NONE)
        session->report.status = REPORT_NONE;
    pages_add(session, words, &matches, MAX_LISTED_PAGES);
    return kb_check(&session->kb, &session->report.error);
}

int ask_show(struct session *session, const char *id)
{
    struct error *error = &session->report.error;
    const char *folded = unicode_fold(session->arena, id);
    bool found = session_add_answer(session, folded) || pages_show(session, id);
    if (!found) {
        folded = address_resolve(session, id);
        found = session_add_answer(session, folded);
    }
    if (kb_check(&session->kb, error) < 0)
        return -1;
    if (found) {
        tailor(session, &(struct mentions){0}, false);
        return 0;
    }
    const struct strings ids = documents_ids(&session->kb.db);
    struct strings visible = {0};
    VEC_EACH (other, &ids)
        if (kb_is_visible(&session->kb, *other))
            strings_add(session->arena, &visible, *other);
    const struct strings pages = page_store_names(&session->kb.db, id);
    error->hint = pages.count && strpbrk(id, ".#") && !strstr(id, "://")
                      ? str_nearest(id, &pages)
                      : str_nearest(folded, &visible);
    return error_set(error, ERROR_UNKNOWN_ANSWER, "%s", id);
}
