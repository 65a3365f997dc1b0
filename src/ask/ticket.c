#include "ask/ticket.h"

#include "ask/ask.h"
#include "ask/collect.h"
#include "ask/replay.h"
#include "kb/language.h"
#include "kb/search.h"
#include "read/log.h"
#include "text/encoding.h"
#include "text/unicode.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SEARCHED_WIDTH = 2000, MAX_ATTEMPTS = 10 };

/* Staff may want to run `job`, `doctor` and questions on the snapshot. */
static const struct inquiry everything = {.probes = ALL_BITS, .subjects = ALL_BITS};

static struct inquiry about(const char *job)
{
    return (struct inquiry){
        .probes = BIT(PROBE_JOBS) | BIT(PROBE_ACCOUNTING), .subjects = ALL_BITS, .job = job};
}

static const char *tidy(struct arena *arena, const char *typed)
{
    if (!typed)
        return NULL;
    const char *text = encoding_decode(arena, typed, strlen(typed), NULL);
    text = log_without_escapes(arena, text ? text : typed);
    text = record_clean_text(arena, str_trim(arena, text));
    return str_empty(text) ? NULL : text;
}

static struct strings latest(struct arena *arena, const struct strings *texts)
{
    struct strings kept = {0};
    for (size_t i = texts->count > MAX_ATTEMPTS ? texts->count - MAX_ATTEMPTS : 0; i < texts->count;
         i++)
        if (tidy(arena, texts->items[i]))
            strings_add_new(arena, &kept, tidy(arena, texts->items[i]));
    return kept;
}

static const char *folded_message(struct arena *arena, const struct occasion *occasion)
{
    return unicode_fold(arena, unicode_shorten(arena, occasion->message, MAX_SEARCHED_WIDTH));
}

/* Settles the language, and finds the answer that the description asks for, if one is sure. */
static void read_message(struct session *session, const struct occasion *occasion)
{
    const char *words = folded_message(session->arena, occasion);
    session_prepare_search(session);
    const char *lang = language_of(&session->kb.db, words, session->report.catalog.lang);
    if (!session->lang_is_fixed && session_language(session, lang))
        session_speak(session, lang);
    const struct matches matches = search_question(&session->kb.db, words, 1);
    if (matches.confidence == CONFIDENCE_SURE && matches.ids.count)
        session_add_answer(session, matches.ids.items[0]);
}

/* A number in the description is a job only if the scheduler knows it. */
static const char *mentioned_job(struct session *session, const struct occasion *occasion)
{
    const struct mentions mentions =
        ask_mentions(session, folded_message(session->arena, occasion));
    const bool is_certain = mentions.count && mentions.items[0].is_certain;
    const struct inquiry inquiries[] = {everything,
                                        about(is_certain ? mentions.items[0].id : NULL)};
    collect_all(session, inquiries, is_certain ? 2 : 1);
    VEC_EACH (mention, &mentions)
        if (snapshot_job(&session->snapshot, mention->id))
            return mention->id;
    return NULL;
}

/* With a job, trouble that is about no job is added; without, only good news is left out. */
static bool is_worth_telling(const struct finding *finding, const struct diagnosis *of_job)
{
    if (!of_job)
        return finding->severity != SEVERITY_INFO ||
               finding_type(finding->kind)->subject == SUBJECT_WAITING;
    VEC_EACH (told, &of_job->findings)
        if ((*told)->kind == finding->kind)
            return false;
    return !finding->job && finding->severity != SEVERITY_INFO;
}

static void diagnose_for(struct session *session, const char *job)
{
    struct diagnosis *diagnosis = &session->report.diagnosis;
    const struct inquiry inquiries[] = {about(job), everything};
    collect_all(session, job ? inquiries : &everything, job ? 2 : 1);
    const struct findings general = diagnosis->findings;
    if (job)
        collect_all(session, inquiries, 1);
    struct findings merged = {0};
    for (enum severity severity = SEVERITY_ERROR; severity <= SEVERITY_INFO; severity++) {
        VEC_EACH (finding, &diagnosis->findings)
            if (job && (*finding)->severity == severity)
                *VEC_ADD(session->arena, &merged) = *finding;
        VEC_EACH (finding, &general)
            if ((*finding)->severity == severity &&
                is_worth_telling(*finding, job ? diagnosis : NULL))
                *VEC_ADD(session->arena, &merged) = *finding;
    }
    diagnosis->findings = merged;
}

/* Only Slurm's accounting knows how a job was submitted, and a current one is not looked up there.
 */
static void fetch_command_line(struct session *session, const char *id)
{
    const struct snapshot *snapshot = &session->snapshot;
    const struct job *job = id ? snapshot_current_job(snapshot, id) : NULL;
    if (!job || job->state == JOB_ENDED || snapshot->scheduler != SCHEDULER_SLURM ||
        snapshot_fetch(snapshot, SOURCE_PAST_JOB, id) || snapshot_fetch(snapshot, SOURCE_STEPS, id))
        return;
    probe_start(&session->prober, SOURCE_PAST_JOB, id);
    diagnose_for(session, id);
}

/* Takes the snapshot, and goes on from it as it is stored. */
static void store(struct session *session, struct ticket *ticket)
{
    fetch_command_line(session, ticket->occasion.job);
    struct record record = {ticket->occasion, session->snapshot};
    const char *named =
        session->options.cluster ? session->options.cluster : session->settings.cluster;
    if (!record.snapshot.cluster)
        record.snapshot.cluster = named ? named : getenv("SLURM_CLUSTER_NAME");
    ticket->snapshot = record_encode(session->arena, &record);
    if (record_decode(session->arena, "--save", ticket->snapshot, strlen(ticket->snapshot), &record,
                      &ticket->snapshot_error) < 0) {
        ticket->snapshot = NULL;
        return;
    }
    replay_adopt(session, &record);
    diagnose_for(session, ticket->occasion.job);
}

int ticket_make(struct session *session, const struct occasion *given, struct ticket *ticket)
{
    struct arena *arena = session->arena;
    struct report *report = &session->report;
    struct occasion *occasion = &ticket->occasion;
    *ticket =
        (struct ticket){.occasion = {.command = "ticket",
                                     .release = given->release ? given->release : HPCHELP_VERSION,
                                     .job = given->job,
                                     .message = tidy(arena, given->message),
                                     .attempts = {latest(arena, &given->attempts.questions),
                                                  latest(arena, &given->attempts.answers)}}};
    if (occasion->message)
        read_message(session, occasion);
    if (occasion->message && !occasion->job)
        occasion->job = mentioned_job(session, occasion);
    occasion->lang = given->lang ? given->lang : report->catalog.lang;
    diagnose_for(session, occasion->job);
    if (report->diagnosis.job_is_unknown)
        return error_set(&report->error, ERROR_UNKNOWN_JOB, "%s", occasion->job);
    if (!session->replay)
        store(session, ticket);
    VEC_EACH (id, &occasion->attempts.answers) {
        struct answer answer;
        if (kb_answer(&session->kb, *id, report->catalog.lang, session->snapshot.site.language,
                      &answer))
            *VEC_ADD(arena, &ticket->read) = answer;
    }
    ticket_write(report, ticket);
    report->layout = LAYOUT_DRAFT;
    report->text = ticket->text;
    return kb_check(&session->kb, &report->error);
}
