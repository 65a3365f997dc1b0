#include "report/findings.h"

#include "report/bar.h"
#include "report/tables.h"
#include "report/wording.h"
#include "text/message.h"
#include "text/unicode.h"

enum { MAX_ABOVE_ANSWER = 3, COMMAND_INDENT = 4 };

static const struct mark marks[] = {
    [SEVERITY_ERROR] = {"✗", STYLE_ERROR},
    [SEVERITY_WARNING] = {"!", STYLE_WARNING},
    [SEVERITY_INFO] = {"•", STYLE_GOOD},
};

struct mark findings_mark(enum severity severity)
{
    return marks[severity];
}

/* Under which check of `doctor` each subject is shown. */
static const enum probe homes[SUBJECT_COUNT] = {
    [SUBJECT_WAITING] = PROBE_JOBS,     [SUBJECT_RUNNING] = PROBE_JOBS,
    [SUBJECT_FAILED] = PROBE_JOBS,      [SUBJECT_COMPLETED] = PROBE_JOBS,
    [SUBJECT_EFFICIENCY] = PROBE_JOBS,  [SUBJECT_PARTITIONS] = PROBE_PARTITIONS,
    [SUBJECT_SCHEDULER] = PROBE_JOBS,   [SUBJECT_QUOTA] = PROBE_QUOTA,
    [SUBJECT_GPU] = PROBE_GPU,          [SUBJECT_ENVIRONMENT] = PROBE_ENVIRONMENT,
    [SUBJECT_KEYS] = PROBE_ENVIRONMENT, [SUBJECT_STARTUP] = PROBE_ENVIRONMENT,
    [SUBJECT_HTTP] = PROBE_HTTP,        [SUBJECT_SSH] = PROBE_SSH,
};

/* A finding on a job stands under `jobs` when the check of its subject was not asked for. */
static enum probe home_of(const struct report *report, const struct finding *finding)
{
    if (finding->shown_under)
        return (enum probe)__builtin_ctz(finding->shown_under);
    const enum probe home = homes[finding_type(finding->kind)->subject];
    if (finding_type(finding->kind)->subject == SUBJECT_SCHEDULER)
        return (enum probe)__builtin_ctz(report->diagnosis.inquiry.probes | BIT(PROBE_COUNT));
    return finding->job && !(report->diagnosis.inquiry.probes & BIT(home)) ? PROBE_JOBS : home;
}

static void print_marked(struct page *page, enum style style, const char *sign,
                         const struct line *line)
{
    const size_t indent = page_hang(page, style, sign);
    page_paragraph(page, line);
    page->indent = indent;
}

static void print_finding(struct page *page, const struct report *report,
                          const struct finding *finding)
{
    const struct catalog *catalog = &report->catalog;
    const size_t indent =
        page_hang(page, marks[finding->severity].style, marks[finding->severity].sign);
    const struct line headline = wording_sentences(catalog, finding, 0, 1);
    const struct line rest = wording_sentences(catalog, finding, 1, SIZE_MAX);
    page_paragraph(page, &headline);
    VEC_EACH (bar, &finding->bars)
        bar_print(page, catalog, bar);
    if (rest.text.length)
        page_paragraph(page, &rest);
    if (finding->file && finding->evidence) {
        const char *place = finding->line ? arena_printf(catalog->arena, "%s:%lld", finding->file,
                                                         (long long)finding->line)
                                          : finding->file;
        page_verbatim(page, page->indent, STYLE_FAINT, place);
        page_verbatim(page, page->indent + COMMAND_INDENT, STYLE_PLAIN, finding->evidence);
    }
    VEC_EACH (fix, &finding->fixes) {
        if (fix->lead) {
            const struct line lead = message_line(catalog, STYLE_PLAIN, fix->lead);
            page_paragraph(page, &lead);
        }
        page_verbatim(page, page->indent + COMMAND_INDENT, STYLE_CODE, fix->command);
    }
    if (report->layout != LAYOUT_ANSWER && finding->severity != SEVERITY_INFO && finding->answer) {
        const struct line more = message_line(
            catalog, STYLE_FAINT, SAY("More: `hpchelp show {id}`", TEXT("id", finding->answer)));
        page_paragraph(page, &more);
    }
    page->indent = indent;
    page_gap(page);
}

static void print_unchecked(struct page *page, const struct report *report)
{
    const struct lines lines = wording_unchecked(&report->catalog, report->snapshot);
    VEC_EACH (line, &lines)
        print_marked(page, STYLE_WARNING, "?", line);
    page_gap(page);
}

static void print_summary(struct page *page, const struct report *report, enum probe probe)
{
    const struct phrase *summary = report->diagnosis.summaries[probe];
    if (summary) {
        const struct line line = message_line(&report->catalog, STYLE_PLAIN, summary);
        print_marked(page, STYLE_GOOD, "•", &line);
        page_gap(page);
    }
}

void findings_print_above_answer(struct page *page, const struct report *report)
{
    const struct diagnosis *diagnosis = &report->diagnosis;
    const struct findings *findings = &diagnosis->findings;
    bool is_about_jobs = true;
    for (size_t i = 0; i < findings->count; i++) {
        if (i < MAX_ABOVE_ANSWER)
            print_finding(page, report, findings->items[i]);
        else
            is_about_jobs &= findings->items[i]->job != NULL;
    }
    if (findings->count > MAX_ABOVE_ANSWER) {
        const struct line more = message_line(
            &report->catalog, STYLE_PLAIN,
            SAY_COUNT("{count} more finding: `{command}`", "{count} more findings: `{command}`",
                      (int64_t)findings->count - MAX_ABOVE_ANSWER,
                      TEXT("command", is_about_jobs ? "hpchelp job" : "hpchelp doctor")));
        page_paragraph(page, &more);
        page_gap(page);
    }
    if (!findings->count && !diagnosis->inquiry.job &&
        diagnosis->inquiry.subjects & BIT(SUBJECT_WAITING))
        print_summary(page, report, PROBE_JOBS);
    print_unchecked(page, report);
}

void findings_print_headlines(struct page *page, const struct report *report)
{
    struct arena *arena = report->catalog.arena;
    VEC_EACH (it, &report->diagnosis.findings) {
        const struct finding *finding = *it;
        const char *command =
            finding->job ? arena_printf(arena, "job %s", str_shell_word(arena, finding->job))
                         : arena_printf(arena, "doctor %s", probe_names[home_of(report, finding)]);
        struct line line = wording_sentences(&report->catalog, finding, 0, 1);
        const struct line more = message_line(&report->catalog, STYLE_FAINT,
                                              SAY("More: `{command}`", TEXT("command", command)));
        line_continue(&line, &more);
        print_marked(page, marks[finding->severity].style, marks[finding->severity].sign, &line);
    }
    for (enum probe probe = 0; probe < PROBE_COUNT; probe++) {
        const struct fetch *fetch = snapshot_probe(report->snapshot, probe);
        const struct line trouble = wording_probe(&report->catalog, report->snapshot, probe);
        if (fetch && fetch->status == STATUS_TIMEOUT)
            print_marked(page, STYLE_WARNING, "?", &trouble);
    }
    page_gap(page);
}

void findings_print_jobs(struct page *page, const struct report *report)
{
    VEC_EACH (finding, &report->diagnosis.findings)
        print_finding(page, report, *finding);
    if (!report->diagnosis.inquiry.job)
        print_summary(page, report, PROBE_JOBS);
    print_unchecked(page, report);
}

static void print_check(struct page *page, const struct report *report, enum probe probe,
                        size_t name_width)
{
    enum severity worst = SEVERITY_INFO;
    struct findings shown = {0};
    VEC_EACH (finding, &report->diagnosis.findings) {
        const enum severity severity = (*finding)->severity;
        if (home_of(report, *finding) != probe)
            continue;
        worst = severity < worst ? severity : worst;
        if (severity != SEVERITY_INFO || report->is_detailed)
            *VEC_ADD(page->out.arena, &shown) = *finding;
    }
    const struct phrase *summary = report->diagnosis.summaries[probe];
    const struct line trouble = wording_probe(&report->catalog, report->snapshot, probe);
    struct line line =
        summary ? message_line(&report->catalog, STYLE_PLAIN, summary) : line_new(page->out.arena);
    if (trouble.text.length)
        line_continue(&line, &trouble);
    if (!line.text.length && !shown.count)
        return;

    const size_t indent = page->indent;
    const bool has_gap = trouble.text.length || report->diagnosis.partly_checked & BIT(probe);
    if (worst != SEVERITY_INFO)
        page_hang(page, marks[worst].style, marks[worst].sign);
    else
        page_hang(page, has_gap ? STYLE_WARNING : STYLE_GOOD, has_gap ? "?" : "✓");
    const size_t inner = page->indent;
    page_hang(page, STYLE_STRONG,
              arena_printf(page->out.arena, "%-*s", (int)name_width, probe_names[probe]));
    page_paragraph(page, &line);
    page->indent = inner;
    VEC_EACH (finding, &shown)
        print_finding(page, report, *finding);
    page->indent = indent;
}

void findings_print_doctor(struct page *page, const struct report *report,
                           const struct facts *facts)
{
    const unsigned probes = report->diagnosis.inquiry.probes;
    size_t name_width = 0;
    for (enum probe probe = 0; probe < PROBE_COUNT; probe++)
        if (probes & BIT(probe) && unicode_width(probe_names[probe]) >= name_width)
            name_width = unicode_width(probe_names[probe]) + 1;
    for (enum probe probe = 0; probe < PROBE_COUNT; probe++) {
        if (!(probes & BIT(probe)))
            continue;
        print_check(page, report, probe, name_width);
        if (probe == PROBE_PARTITIONS && report->is_detailed && facts->offers.count) {
            page_gap(page);
            tables_print(page, facts, "partitions");
            page_gap(page);
        }
    }
}
