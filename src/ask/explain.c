#include "ask/explain.h"

#include "ask/ask.h"
#include "ask/collect.h"
#include "kb/language.h"
#include "read/log.h"
#include "text/unicode.h"

#include <string.h>

enum { MAX_ANSWERS = 3, MAX_QUESTION_LINES = 8 };

static void judge_log(struct session *session, const struct given_log *log)
{
    session->snapshot.given_log = log;
    collect(session, &(struct inquiry){.subjects = ALL_BITS});
    session->snapshot.given_log = NULL;
}

static void add_notes(struct session *session, const struct given_log *log)
{
    const struct diagnosis *diagnosis = &session->report.diagnosis;
    const struct log_bytes *bytes = &log->bytes;
    if (!bytes->head_length)
        session_note(session, SAY("Nothing found: the log is empty."));
    else if (!diagnosis->findings.count)
        session_note(session, SAY("Nothing found: the log shows no failure that hpchelp knows."));
    if (bytes->tail_length)
        session_note(session,
                     SAY("The log is large, so only its two ends were read: the first {head} and "
                         "the last {tail}.",
                         SIZE("head", (int64_t)bytes->head_length),
                         SIZE("tail", (int64_t)bytes->tail_length)));
    if (diagnosis->log_remark)
        session_note(session, diagnosis->log_remark);
}

static int fill_report(struct session *session, const struct given_log *log)
{
    struct report *report = &session->report;
    const struct findings *findings = &report->diagnosis.findings;
    struct strings ids = {0};
    VEC_EACH (finding, findings)
        if ((*finding)->answer && ids.count < MAX_ANSWERS)
            strings_add_new(session->arena, &ids, (*finding)->answer);
    VEC_EACH (id, &ids)
        session_add_answer(session, *id);
    /* An answer is printed only where it explains the first finding. */
    const bool is_explained = report->answers.count && findings->items[0]->answer &&
                              findings->items[0]->kind != FINDING_LOG_UNKNOWN;
    report->layout = is_explained ? LAYOUT_ANSWER : LAYOUT_JOBS;
    for (size_t i = 1; i < report->answers.count; i++)
        strings_add(session->arena, &report->related, report->answers.items[i].id);
    add_notes(session, log);
    return kb_check(&session->kb, &report->error);
}

int explain_log(struct session *session, const struct given_log *log)
{
    judge_log(session, log);
    return fill_report(session, log);
}

/* One line, a few with a question mark, or a few without the digits and signs of output. */
static bool reads_as_question(const struct log_lines *lines)
{
    bool is_prose = true;
    bool asks = false;
    VEC_EACH (line, lines) {
        is_prose &= !strpbrk(line->text, "0123456789:=/$");
        asks |= str_ends(line->text, "?") || str_ends(line->text, "？");
    }
    return lines->count <= 1 || asks || (is_prose && lines->count <= MAX_QUESTION_LINES);
}

static bool is_about_copying(const struct log_bytes *bytes)
{
    static const char *const marks[] = {"Post job file processing error", "Unable to copy file",
                                        "Job files not copied", ";pbs_mom;"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (memmem(bytes->head, bytes->head_length, marks[i], strlen(marks[i])))
            return true;
    return false;
}

/* Programs write English whoever runs them, so only another language tells of the reader's. */
static void follow_language(struct session *session, const struct log_lines *lines)
{
    if (session->lang_is_fixed || !lines->items)
        return;
    session_prepare_search(session);
    const struct log_line *ends[] = {&lines->items[0], &lines->items[lines->count - 1]};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const char *lang =
            language_of(&session->kb.db, unicode_fold(session->arena, ends[i]->text), "en");
        if (!str_eq(lang, "en") && session_language(session, lang))
            session_speak(session, lang);
    }
}

int explain_if_log(struct session *session, const struct given_log *text, bool is_piped)
{
    const struct log_bytes *bytes = &text->bytes;
    const bool is_long = bytes->head_length > QUESTION_LIMIT;
    const bool has_lines = memchr(bytes->head, '\n', bytes->head_length) != NULL;
    if (!is_piped && !(has_lines && (is_long || is_about_copying(bytes))))
        return 0;
    const struct log_lines lines =
        is_long && is_piped ? (struct log_lines){0} : log_read(session->arena, bytes);
    const bool may_ask = !is_piped || (!is_long && reads_as_question(&lines));
    judge_log(session, text);
    if (may_ask && !session->report.diagnosis.findings.count) {
        session->report.diagnosis = (struct diagnosis){0};
        return 0;
    }
    if (may_ask)
        follow_language(session, &lines);
    return fill_report(session, text) < 0 ? -1 : 1;
}
