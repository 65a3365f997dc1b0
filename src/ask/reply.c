#include "ask/reply.h"

#include "ask/collect.h"
#include "ask/evidence.h"
#include "ask/notices.h"
#include "ask/pages.h"
#include "ask/sender.h"
#include "ask/topic.h"
#include "read/secrets.h"
#include "report/draft.h"

enum { MAX_ANSWERS = 3 };

/* The checks that tell of the cluster, and those that tell of a person from outside their shell. */
static const unsigned cluster_probes = BIT(PROBE_PARTITIONS);
static const unsigned person_probes = BIT(PROBE_JOBS) | BIT(PROBE_ACCOUNTING) | BIT(PROBE_QUOTA);

static void sort_by_severity(struct findings *findings)
{
    for (size_t i = 1; i < findings->count; i++) {
        struct finding *finding = findings->items[i];
        size_t at = i;
        for (; at > 0 && finding->severity < findings->items[at - 1]->severity; at--)
            findings->items[at] = findings->items[at - 1];
        findings->items[at] = finding;
    }
}

/* The answer that the findings settle, or NULL. A failure outweighs the sender's words, which
 * describe its symptoms. Why a job waits counts where the words are unclear. */
static const char *settled_answer(const struct findings *findings, const struct topic *topic)
{
    if (!findings->count)
        return NULL;
    const struct finding *first = findings->items[0];
    const bool waits = finding_type(first->kind)->subject == SUBJECT_WAITING;
    return first->severity == SEVERITY_ERROR || (waits && topic->confidence != CONFIDENCE_SURE)
               ? first->answer
               : NULL;
}

static void choose_answers(struct session *session, const struct findings *findings,
                           const struct topic *topic)
{
    struct report *report = &session->report;
    const char *settled = settled_answer(findings, topic);
    /* Beside a known cause, statements are its symptoms. */
    const struct strings *further = settled ? &topic->asked : &topic->certain;
    struct strings ids = {0};
    if (settled)
        strings_add(session->arena, &ids, settled);
    VEC_EACH (id, &topic->ids)
        strings_add_new(session->arena, &ids, *id);
    VEC_EACH (finding, findings)
        if ((*finding)->answer)
            strings_add_new(session->arena, &ids, (*finding)->answer);
    VEC_EACH (id, &ids)
        if (report->answers.count < MAX_ANSWERS && session_add_answer(session, *id) &&
            report->answers.count > 1 && strings_has(further, *id))
            strings_add(session->arena, &report->related, *id);
    if (!report->answers.count)
        report->status = REPORT_NONE;
    else if (!settled && topic->confidence != CONFIDENCE_SURE)
        report->status = REPORT_UNSURE;
    if (!settled)
        pages_add(session, topic->question, &topic->matches, MAX_ANSWERS);
}

/* Makes the answer's own checks. They give findings only on a person whom --user names. */
static void tailor(struct session *session, struct findings *findings)
{
    const struct report *report = &session->report;
    if (report->status != REPORT_ANSWERED || report_shows_page(report))
        return;
    const struct answer *answer = &report->answers.items[0];
    const bool is_personal = session->options.user && !findings->count;
    const unsigned allowed = cluster_probes | (is_personal ? person_probes : 0);
    collect(session, &(struct inquiry){.probes = check_set(probe_names, &answer->probes) & allowed,
                                       .subjects = check_set(subject_names, &answer->findings),
                                       .answer = answer->id});
    VEC_EACH (finding, &report->diagnosis.findings)
        if (is_personal && finding_type((*finding)->kind)->subject != SUBJECT_SCHEDULER)
            *VEC_ADD(session->arena, findings) = *finding;
}

static void tell_of_unread(struct session *session, const struct mail *mail,
                           const struct letter *letter)
{
    const char *names = strings_join(session->arena, &letter->unread, ", ");
    if (letter->unread.count)
        session_note(session, SAY("Attached, but not text and so not read: {names}",
                                  TEXT("names", secrets_strip(session->arena, names))));
    if (mail->is_cut)
        session_note(session,
                     SAY("The ticket is too large or too nested, so only a part was read."));
    if (secrets_found(mail->body))
        session_note(session, SAY("The ticket seems to hold a password, token or key. Ask the "
                                  "sender to replace it."));
}

/* Those of today say nothing of a replayed moment. */
static void add_notices(struct session *session)
{
    if (!session->replay)
        notices_lead(session);
}

static const struct report *brief_staff(struct session *session, struct catalog catalog)
{
    struct report *report = &session->report;
    struct report *briefing = arena_alloc(session->arena, sizeof *briefing);
    const struct catalog senders = report->catalog;
    report->catalog = catalog;
    add_notices(session);
    *briefing = *report;
    report->catalog = senders;
    add_notices(session);
    briefing->answers = (struct answers){0};
    VEC_EACH (answer, &report->answers) {
        struct answer *own = VEC_ADD(session->arena, &briefing->answers);
        if (!kb_answer(&session->kb, answer->id, catalog.lang, session->snapshot.site.language,
                       own))
            *own = *answer;
    }
    return briefing;
}

int reply_draft(struct session *session, const struct mail *mail)
{
    struct report *report = &session->report;
    const struct catalog staff = report->catalog;
    const struct letter letter = letter_read(session->arena, mail);
    session_write_for_other(session);
    session_prepare_search(session);
    session_speak(session, session->options.to ? session_language(session, session->options.to)
                                               : sender_language(session, &letter));
    tell_of_unread(session, mail, &letter);
    struct findings findings = {0};
    const struct topic topic = topic_of(&session->kb.db, &letter);
    evidence_of_jobs(session, &letter, &findings);
    evidence_of_logs(session, &letter, &findings);
    sort_by_severity(&findings);
    choose_answers(session, &findings, &topic);
    tailor(session, &findings);
    evidence_make_sendable(session, &findings);
    report->diagnosis = (struct diagnosis){.findings = findings};
    report->briefing = brief_staff(session, staff);
    if (kb_check(&session->kb, &report->error) < 0) {
        report->catalog = staff;
        return -1;
    }
    report->text = report->status == REPORT_ANSWERED ? draft_text(report) : NULL;
    return 0;
}
