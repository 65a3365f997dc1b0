#include "report/dialogue.h"

#include "report/document.h"
#include "report/findings.h"
#include "report/tables.h"
#include "text/message.h"

enum { INDENT = 2 };

static void say(struct page *page, const struct report *report, enum style style,
                const struct phrase *phrase)
{
    if (!phrase)
        return;
    const struct line line = message_line(&report->catalog, style, phrase);
    page_paragraph(page, &line);
}

void dialogue_print_focus(struct page *page, const struct report *report, struct facts *facts)
{
    const struct dialogue *dialogue = &report->dialogue;
    if (dialogue->job)
        facts_focus_job(facts, dialogue->job);
    if (!dialogue->partition || !facts_focus_partition(facts, dialogue->partition))
        return;
    tables_print(page, facts, "partitions");
    page_gap(page);
    map_put(&facts->values, "partitions")->value = NULL; /* or the answer would repeat the table */
}

static void print_menu(struct page *page, const struct report *report)
{
    struct arena *arena = page->out.arena;
    const struct dialogue *dialogue = &report->dialogue;
    if (!dialogue->menu.count)
        return;
    say(page, report, STYLE_PLAIN, dialogue->menu_heading);
    for (size_t i = 0; i < dialogue->menu.count; i++) {
        const struct menu_item *item = &dialogue->menu.items[i];
        struct line line = line_of(arena, STYLE_PLAIN, item->label);
        if (item->name)
            line_add(&line, STYLE_FAINT, arena_printf(arena, " (%s)", item->name));
        page->indent = INDENT;
        page_hang(page, STYLE_CODE, arena_printf(arena, "%zu.", i + 1));
        page_paragraph(page, &line);
    }
    page->indent = 0;
    page_gap(page);
}

void dialogue_print(struct page *page, const struct report *report, const struct facts *facts)
{
    const struct dialogue *dialogue = &report->dialogue;
    if (!dialogue->is_open)
        return;
    page_gap(page);
    if (dialogue->has_headlines)
        findings_print_headlines(page, report);
    if (dialogue->advice)
        document_print_doc(page, facts, dialogue->advice);
    print_menu(page, report);
    say(page, report, STYLE_STRONG, dialogue->check_heading);
    if (dialogue->check) {
        page->indent = INDENT;
        document_print_doc(page, facts, dialogue->check);
        page->indent = 0;
    }
    say(page, report, STYLE_PLAIN, dialogue->question);
    say(page, report, STYLE_FAINT, dialogue->hint);
}
