/* The report as one JSON object. Keys may be added, never changed. */
#include "report/bar.h"
#include "report/document.h"
#include "report/draft.h"
#include "report/excerpt.h"
#include "report/script.h"
#include "report/wording.h"
#include "text/message.h"
#include "text/unicode.h"

enum { SCHEMA = 1 };

static const char *const report_statuses[] = {
    [REPORT_ANSWERED] = "answered", [REPORT_UNSURE] = "unsure", [REPORT_NONE] = "none"};
static const char *const probe_statuses[] = {
    [STATUS_OFF] = "unavailable",
    [STATUS_UNAVAILABLE] = "unavailable",
    [STATUS_OK] = "ok",
    [STATUS_PENDING] = "timeout",
    [STATUS_FAILED] = "failed",
    [STATUS_TIMEOUT] = "timeout",
    [STATUS_UNRECORDED] = "unavailable",
};

static void put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, value ? value : json_null());
}

/* Foreign text, which may be NULL or not even UTF-8. */
static json_t *one_line(struct arena *arena, const char *text)
{
    return text ? json_string(unicode_printable(arena, text)) : NULL;
}

static json_t *answer_json(const struct report *report, const struct facts *facts,
                           const struct answer *answer)
{
    struct arena *arena = report->catalog.arena;
    struct page page = page_new(arena, SIZE_MAX, false);
    document_print(&page, facts, answer);
    json_t *object = json_object();
    put(object, "id", one_line(arena, answer->id));
    put(object, "title", one_line(arena, answer->title));
    put(object, "text", json_string(buf_text(&page.out)));
    put(object, "url", one_line(arena, document_url(facts, answer)));
    put(object, "area", one_line(arena, answer->area));
    put(object, "related", json_from_texts(&answer->related));
    return object;
}

static json_t *finding_json(const struct catalog *catalog, const struct finding *finding)
{
    struct arena *arena = catalog->arena;
    const struct line message = wording_sentences(catalog, finding, 0, SIZE_MAX);
    json_t *fixes = json_array();
    json_t *leads = json_array();
    VEC_EACH (fix, &finding->fixes) {
        json_array_append_new(fixes, one_line(arena, fix->command));
        json_array_append_new(leads, fix->lead ? json_string(message_text(catalog, fix->lead))
                                               : json_null());
    }
    json_t *object = json_object();
    put(object, "code",
        json_string(finding->mark.code ? finding->mark.code : finding_type(finding->kind)->code));
    put(object, "severity", json_string(severity_names[finding->severity]));
    put(object, "answer", one_line(arena, finding->answer));
    put(object, "job", one_line(arena, finding->job));
    put(object, "file", one_line(arena, finding->file));
    put(object, "line", finding->line ? json_integer(finding->line) : NULL);
    put(object, "message", json_string(line_text(&message)));
    put(object, "evidence", one_line(arena, finding->evidence));
    put(object, "fix", fixes);
    put(object, "fix_notes", leads);
    put(object, "usage", bar_json(finding));
    put(object, "replacement", one_line(arena, finding->mark.replacement));
    return object;
}

static json_t *probes_json(const struct snapshot *snapshot)
{
    json_t *probes = json_array();
    for (enum probe probe = 0; probe < PROBE_COUNT; probe++) {
        const struct fetch *fetch = snapshot_probe(snapshot, probe);
        if (fetch)
            json_array_append_new(probes, json_pack("{ssss}", "name", probe_names[probe], "status",
                                                    probe_statuses[fetch->status]));
    }
    return probes;
}

static json_t *notes_json(const struct report *report)
{
    json_t *notes = json_array();
    const struct lines unchecked = wording_unchecked(&report->catalog, report->snapshot);
    VEC_EACH (note, &report->notes)
        json_array_append_new(notes, json_string(message_text(&report->catalog, *note)));
    VEC_EACH (line, &unchecked)
        json_array_append_new(notes, json_string(line_text(line)));
    const struct diagnosis *diagnosis = &report->diagnosis;
    for (enum probe probe = 0; probe < PROBE_COUNT && report->layout == LAYOUT_DOCTOR; probe++)
        if (diagnosis->partly_checked & BIT(probe))
            json_array_append_new(
                notes, json_string(message_text(&report->catalog, diagnosis->summaries[probe])));
    return notes;
}

static json_t *briefing_json(const struct report *report)
{
    struct page page = page_new(report->catalog.arena, SIZE_MAX, false);
    draft_print_briefing(&page, report);
    return json_pack("{ssss}", "lang", report->briefing->catalog.lang, "text", buf_text(&page.out));
}

static json_t *error_json(const struct report *report)
{
    const struct line message = wording_error(&report->catalog, &report->error);
    return json_pack("{ssss}", "code", wording_error_type(report->error.kind)->code, "message",
                     line_text(&message));
}

const char *report_json(const struct report *report)
{
    struct arena *arena = report->catalog.arena;
    const bool failed = report->error.kind != ERROR_NONE;
    struct facts facts = facts_of(&report->catalog, report->snapshot);
    facts_note_findings(&facts, &report->diagnosis.findings);
    json_t *answers = json_array();
    json_t *findings = json_array();
    if (!failed) {
        VEC_EACH (answer, &report->answers)
            json_array_append_new(answers, answer_json(report, &facts, answer));
        VEC_EACH (finding, &report->diagnosis.findings)
            json_array_append_new(findings, finding_json(&report->catalog, *finding));
    }
    const bool shows_answer =
        !failed && report->layout == LAYOUT_ANSWER && report->status == REPORT_ANSWERED;
    json_t *object = json_object();
    put(object, "schema", json_integer(SCHEMA));
    put(object, "lang", json_string(report->catalog.lang));
    put(object, "status", json_string(report_statuses[failed ? REPORT_NONE : report->status]));
    put(object, "shown",
        shows_answer ? json_string(report_shows_page(report) ? "page" : "answer") : NULL);
    put(object, "text", report->text ? json_string(report->text) : NULL);
    put(object, "error", failed ? error_json(report) : NULL);
    put(object, "answers", answers);
    put(object, "pages", failed ? json_array() : excerpt_json(report));
    put(object, "findings", findings);
    put(object, "probes", probes_json(report->snapshot));
    put(object, "requests", failed ? json_array() : script_requests_json(report));
    put(object, "notes", notes_json(report->briefing ? report->briefing : report));
    put(object, "staff", report->briefing && !failed ? briefing_json(report) : NULL);
    put(object, "notices", notices_json(arena, &report->notices));
    put(object, "support", one_line(arena, site_support(&report->snapshot->site)));
    return arena_printf(arena, "%s\n", json_finish(arena, object));
}
