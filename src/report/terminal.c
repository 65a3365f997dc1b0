/* The report as text for a person. */
#include "report/areas.h"
#include "report/dialogue.h"
#include "report/document.h"
#include "report/draft.h"
#include "report/excerpt.h"
#include "report/findings.h"
#include "report/script.h"
#include "text/message.h"

#include <string.h>

enum { MAX_TEXT_WIDTH = 100, BODY_INDENT = 2 };

static void say(struct page *page, const struct report *report, enum style style,
                const struct phrase *phrase)
{
    const struct line line = message_line(&report->catalog, style, phrase);
    page_paragraph(page, &line);
}

static void print_whom_to_ask(struct page *page, const struct report *report)
{
    const char *address = site_support(&report->snapshot->site);
    say(page, report, STYLE_PLAIN,
        address
            ? SAY("Try other words or the exact error, browse `hpchelp topics`, or ask support at "
                  "{address}.",
                  TEXT("address", address))
            : SAY("Try other words or the exact error, browse `hpchelp topics`, or ask your "
                  "centre's support."));
}

static void print_answer(struct page *page, const struct report *report, const struct facts *facts)
{
    struct arena *arena = page->out.arena;
    const struct answer *answer = &report->answers.items[0];
    const struct line title = line_of(arena, STYLE_STRONG, answer->title);
    page_paragraph(page, &title);
    page->indent = BODY_INDENT;
    if (!report->dialogue.is_brief)
        document_print(page, facts, answer);
    page->indent = 0;
    page->wants_gap = !report->dialogue.is_brief;
    if (report->related.count && !report->dialogue.is_open)
        say(page, report, STYLE_FAINT,
            SAY("See also: {ids}", TEXT("ids", strings_join(arena, &report->related, ", "))));
    page_verbatim(page, 0, STYLE_FAINT, arena_printf(arena, "hpchelp show %s", answer->id));
    const char *url = document_url(facts, answer);
    if (url)
        page_verbatim(page, 0, STYLE_FAINT, url);
}

static void print_candidates(struct page *page, const struct report *report)
{
    say(page, report, STYLE_PLAIN, SAY("I am not sure what you need. One of these may help:"));
    page_gap(page);
    VEC_EACH (answer, &report->answers) {
        const struct line title = line_of(page->out.arena, STYLE_STRONG, answer->title);
        page->indent = BODY_INDENT;
        page_paragraph(page, &title);
        page_verbatim(page, 3 * BODY_INDENT, STYLE_CODE,
                      arena_printf(page->out.arena, "hpchelp show %s", answer->id));
    }
    page->indent = 0;
    page_gap(page);
    if (report->pages.role == EXCERPT_BESIDE)
        excerpt_print(page, report);
    else
        excerpt_print_list(page, report);
    page_gap(page);
    print_whom_to_ask(page, report);
}

/* Ids and titles of the answers in `area`, or of all if it is NULL. */
static void print_list(struct page *page, const struct report *report, const char *area)
{
    size_t id_width = 0;
    VEC_EACH (answer, &report->answers)
        id_width = strlen(answer->id) > id_width ? strlen(answer->id) : id_width;
    VEC_EACH (answer, &report->answers) {
        if (area && !str_eq(answer->area, area))
            continue;
        const struct line title = line_of(page->out.arena, STYLE_PLAIN, answer->title);
        const size_t indent = page_hang(
            page, STYLE_CODE, arena_printf(page->out.arena, "%-*s", (int)id_width + 1, answer->id));
        page_paragraph(page, &title);
        page->indent = indent;
    }
    page_gap(page);
}

static void print_topics(struct page *page, const struct report *report)
{
    const struct strings areas = areas_of(page->out.arena, &report->answers);
    for (size_t i = 0; i < areas.count; i++) {
        const char *area = areas.items[i];
        const char *name = areas_heading(&report->catalog, area);
        name = name ? name : report->snapshot->site.name;
        struct line heading = line_of(page->out.arena, STYLE_STRONG, name ? name : area);
        line_add(&heading, STYLE_FAINT, arena_printf(page->out.arena, " (%s)", area));
        page_paragraph(page, &heading);
        page->indent = BODY_INDENT;
        print_list(page, report, area);
        page->indent = 0;
    }
}

static void print_body(struct page *page, const struct report *report)
{
    struct facts facts = facts_of(&report->catalog, report->snapshot);
    facts_note_findings(&facts, &report->diagnosis.findings);
    dialogue_print_focus(page, report, &facts);
    if (report->layout == LAYOUT_ANSWER)
        findings_print_above_answer(page, report);
    if (report->status == REPORT_NONE) {
        say(page, report, STYLE_PLAIN, SAY("I found no answer to that."));
        print_whom_to_ask(page, report);
    } else if (report->dialogue.is_open &&
               (report->status == REPORT_UNSURE || report->layout == LAYOUT_LIST)) {
        excerpt_print(page, report); /* the candidates are the chat's menu */
    } else if (report->status == REPORT_UNSURE) {
        print_candidates(page, report);
    } else if (report->layout == LAYOUT_ANSWER) {
        if (!report_shows_page(report))
            print_answer(page, report, &facts);
        excerpt_print(page, report);
    } else if (report->layout == LAYOUT_JOBS) {
        findings_print_jobs(page, report);
    } else if (report->layout == LAYOUT_SCRIPTS) {
        script_print(page, report);
    } else if (report->layout == LAYOUT_DOCTOR) {
        findings_print_doctor(page, report, &facts);
    } else if (report->layout != LAYOUT_TEXT) {
        if (report->pages.come_first)
            excerpt_print_list(page, report);
        if (report->layout == LAYOUT_TOPICS)
            print_topics(page, report);
        else
            print_list(page, report, NULL);
        if (report->answers.count)
            say(page, report, STYLE_FAINT, SAY("To read one: `hpchelp show <id>`"));
        if (!report->pages.come_first)
            excerpt_print_list(page, report);
    }
    dialogue_print(page, report, &facts);
}

const char *report_terminal(const struct report *report, struct terminal terminal)
{
    if (report->layout == LAYOUT_PATCH)
        return report->text;
    struct page page = page_new(report->catalog.arena,
                                terminal.width < MAX_TEXT_WIDTH ? terminal.width : MAX_TEXT_WIDTH,
                                terminal.colour);
    notices_print(&page, &report->catalog, &report->notices);
    if (report->briefing) {
        draft_print(&page, report);
        return buf_text(&page.out);
    }
    VEC_EACH (note, &report->notes)
        say(&page, report, STYLE_PLAIN, *note);
    if (report->layout == LAYOUT_DRAFT)
        return buf_text(&page.out);
    page_gap(&page);
    if (report->text)
        buf_puts(&page.out, report->text);
    print_body(&page, report);
    return buf_text(&page.out);
}
