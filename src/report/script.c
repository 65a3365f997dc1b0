#include "report/script.h"

#include "diagnose/script.h"
#include "report/wording.h"
#include "text/message.h"
#include "text/unicode.h"

#include <stdlib.h>
#include <string.h>

enum { BODY_INDENT = 2, CODE_INDENT = 4, MAX_BEFORE = 120, MAX_QUOTED = 200 };

static const struct {
    const char *name;
    enum style style;
} severities[] = {
    [SEVERITY_ERROR] = {N_("error"), STYLE_ERROR},
    [SEVERITY_WARNING] = {N_("warning"), STYLE_WARNING},
    [SEVERITY_INFO] = {N_("note"), STYLE_GOOD},
};

static void say(struct page *page, const struct report *report, enum style style,
                const struct phrase *phrase)
{
    const struct line line = message_line(&report->catalog, style, phrase);
    page_paragraph(page, &line);
}

static size_t width_of(struct arena *arena, const char *text, size_t length)
{
    return unicode_width(unicode_printable(arena, arena_copy(arena, text, length)));
}

/* The line, and carets under the span. Of a very long line, only the part around it. */
static void print_quotation(struct page *page, const struct finding *finding)
{
    struct arena *arena = page->out.arena;
    const struct span span = finding->mark.span;
    const char *text = finding->evidence;
    size_t from = span.start > MAX_BEFORE ? span.start - MAX_BEFORE / 2 : 0;
    while (from && U8_IS_TRAIL(text[from]))
        from--;
    const char *lead = from ? "…" : "";
    const size_t column = unicode_width(lead) + width_of(arena, text + from, span.start - from);
    const size_t width =
        width_of(arena, text + span.start, span.end > span.start ? span.end - span.start : 0);
    const char *shown = unicode_printable(arena, arena_printf(arena, "%s%s", lead, text + from));
    struct buf carets = {.arena = arena};
    buf_repeat(&carets, "^",
               !width                        ? 1
               : column + width > MAX_QUOTED ? MAX_QUOTED - column
                                             : width);
    page_verbatim(page, CODE_INDENT, STYLE_PLAIN, unicode_shorten(arena, shown, MAX_QUOTED));
    page_verbatim(page, CODE_INDENT + column, severities[finding->severity].style,
                  buf_text(&carets));
}

static void print_finding(struct page *page, const struct report *report,
                          const struct finding *finding)
{
    struct arena *arena = page->out.arena;
    const struct catalog *catalog = &report->catalog;
    const char *line = finding->line ? arena_printf(arena, ":%lld", (long long)finding->line) : "";
    page_verbatim(page, 0, severities[finding->severity].style,
                  arena_printf(arena, "%s%s: %s [%s]", finding->file, line,
                               message_of(catalog, severities[finding->severity].name),
                               finding->mark.code));
    if (finding->evidence)
        print_quotation(page, finding);
    page->indent = BODY_INDENT;
    const struct line why = wording_sentences(catalog, finding, 0, SIZE_MAX);
    page_paragraph(page, &why);
    if (finding->mark.replacement && !str_eq(finding->mark.replacement, finding->evidence)) {
        say(page, report, STYLE_PLAIN, SAY("Corrected line:"));
        page_verbatim(page, 0, STYLE_CODE, finding->mark.replacement);
    }
    VEC_EACH (fix, &finding->fixes) {
        if (fix->lead)
            say(page, report, STYLE_PLAIN, fix->lead);
        page_verbatim(page, CODE_INDENT, STYLE_CODE, fix->command);
    }
    if (finding->answer && finding->severity != SEVERITY_INFO)
        say(page, report, STYLE_FAINT,
            SAY("More: `hpchelp show {id}`", TEXT("id", finding->answer)));
    page->indent = 0;
    page_gap(page);
}

static struct job_request request_of(const struct report *report, const struct job_script *script)
{
    return script_complete(report->snapshot, script, &script->request, NULL);
}

static void print_request(struct page *page, const struct report *report,
                          const struct job_script *script)
{
    const struct job_request job = request_of(report, script);
    const struct phrase *parts[] = {
        script->dialect == DIALECT_PBS
            ? (job.partition ? SAY("queue {name}", TEXT("name", job.partition))
                             : SAY("the default queue"))
        : job.partition ? SAY("partition {name}", TEXT("name", job.partition))
                        : SAY("the default partition"),
        job.nodes > 1 ? SAY_COUNT("{count} node", "{count} nodes", job.nodes) : NULL,
        job.is_exclusive ? SAY("all CPUs of each node")
                         : SAY_COUNT("{count} CPU", "{count} CPUs", job.cpus),
        job.memory == UNKNOWN     ? SAY("the default memory")
        : job.memory == UNLIMITED ? SAY("all memory of each node")
                                  : SAY("{size} of memory", SIZE("size", job.memory)),
        job.gpus ? SAY_COUNT("{count} GPU", "{count} GPUs", job.gpus) : SAY("no GPU"),
        job.time == UNKNOWN     ? SAY("the default time")
        : job.time == UNLIMITED ? SAY("unlimited time")
                                : SAY("{time}", DURATION("time", job.time)),
    };
    struct buf list = {.arena = page->out.arena};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i])
            buf_join(&list, ", ", message_text(&report->catalog, parts[i]));
    const struct value file = TEXT("file", script->name);
    const struct value amounts = TEXT("list", buf_text(&list));
    /* TRANSLATORS: {list} is "partition gpu, 4 CPUs, 16 GB of memory, 1 GPU, 2 h". */
    const struct phrase *sentence =
        script->is_heterogeneous
            ? SAY("{file} requests for its first component: {list}", file, amounts)
        : job.array ? SAY("{file} requests for each task: {list}", file, amounts)
                    : SAY("{file} requests: {list}", file, amounts);
    page_verbatim(page, 0, STYLE_STRONG, message_text(&report->catalog, sentence));
}

static int by_place(const void *a, const void *b)
{
    const struct finding *x = *(const struct finding *const *)a;
    const struct finding *y = *(const struct finding *const *)b;
    const bool x_is_note = x->severity == SEVERITY_INFO;
    if (x_is_note != (y->severity == SEVERITY_INFO))
        return x_is_note ? 1 : -1;
    return x->line != y->line ? (x->line > y->line) - (x->line < y->line)
                              : (int)x->kind - (int)y->kind;
}

static void print_findings(struct page *page, const struct report *report,
                           const struct job_script *script)
{
    struct findings own = {0};
    const struct finding *doubtful = NULL;
    bool has_patch = false;
    bool has_fault = false;
    VEC_EACH (finding, &report->diagnosis.findings) {
        if ((*finding)->mark.script != script)
            continue;
        *VEC_ADD(page->out.arena, &own) = *finding;
        has_patch |= (*finding)->mark.edits.count > 0;
        has_fault |= (*finding)->severity != SEVERITY_INFO;
        doubtful = !doubtful && (*finding)->severity == SEVERITY_WARNING ? *finding : doubtful;
    }
    if (own.count)
        qsort(own.items, own.count, sizeof *own.items, by_place);
    VEC_EACH (finding, &own)
        print_finding(page, report, *finding);
    if (has_patch && !script->is_piped && script->encoding != SCRIPT_UTF16)
        say(page, report, STYLE_FAINT,
            SAY("The corrections as a patch: `hpchelp check --diff {file}`",
                TEXT("file", str_shell_word(page->out.arena, script->name))));
    if (doubtful)
        say(page, report, STYLE_FAINT,
            SAY("If a warning is wrong, silence it with a comment: `# hpchelp disable={code}`",
                TEXT("code", doubtful->mark.code)));
    if (!has_fault)
        say(page, report, STYLE_GOOD,
            SAY("I found no mistake in {file}.", TEXT("file", script->name)));
}

void script_print(struct page *page, const struct report *report)
{
    const struct lines unchecked = wording_unchecked(&report->catalog, report->snapshot);
    VEC_EACH (line, &unchecked)
        page_paragraph(page, line);
    VEC_EACH (script, &report->snapshot->scripts) {
        page_gap(page);
        print_findings(page, report, script);
        print_request(page, report, script);
    }
}

static json_t *amount_json(int64_t amount)
{
    return amount == UNKNOWN     ? json_null()
           : amount == UNLIMITED ? json_integer(0)
                                 : json_integer(amount);
}

static json_t *text_json(struct arena *arena, const char *text)
{
    return text ? json_string(unicode_printable(arena, text)) : json_null();
}

json_t *script_requests_json(const struct report *report)
{
    struct arena *arena = report->catalog.arena;
    json_t *requests = json_array();
    VEC_EACH (script, &report->snapshot->scripts) {
        const struct job_request job = request_of(report, script);
        json_array_append_new(
            requests,
            json_pack("{sosssosososososososososb}", "file", text_json(arena, script->name),
                      "scheduler", script->dialect == DIALECT_PBS ? "pbs" : "slurm", "partition",
                      text_json(arena, job.partition), "nodes", amount_json(job.nodes), "tasks",
                      amount_json(job.tasks), "cpus", amount_json(job.cpus), "memory",
                      amount_json(job.memory), "gpus", amount_json(job.gpus), "gpu_type",
                      text_json(arena, job.gpu_type), "time", amount_json(job.time), "array",
                      text_json(arena, job.array), "exclusive", job.is_exclusive));
    }
    return requests;
}
