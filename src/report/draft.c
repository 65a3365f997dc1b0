#include "report/draft.h"

#include "report/document.h"
#include "report/excerpt.h"
#include "report/findings.h"
#include "report/link.h"
#include "report/notices.h"
#include "report/wording.h"
#include "text/message.h"

enum { BODY_INDENT = 2, COMMAND_INDENT = 4, RULE_WIDTH = 60 };

static void say(struct page *page, const struct report *report, enum style style,
                const struct phrase *phrase)
{
    const struct line line = message_line(&report->catalog, style, phrase);
    page_paragraph(page, &line);
}

/* Without what could not be checked, which is for staff to know. */
static void print_findings(struct page *page, const struct report *report)
{
    notices_print(page, &report->catalog, &report->notices);
    struct snapshot settled = *report->snapshot;
    settled.fetches.count = 0;
    struct report bare = *report;
    bare.snapshot = &settled;
    findings_print_jobs(page, &bare);
}

static void print_links(struct page *page, const struct facts *facts, const struct answer *answer)
{
    const char *url = document_url(facts, answer);
    if (url)
        page_verbatim(page, COMMAND_INDENT, STYLE_CODE, url);
    page_verbatim(page, COMMAND_INDENT, STYLE_CODE, link_command(facts, answer->id));
    page_gap(page);
}

static void print_answer(struct page *page, const struct report *report)
{
    struct facts facts = facts_of(&report->catalog, report->snapshot);
    facts_note_findings(&facts, &report->diagnosis.findings);
    const struct answer *answer = &report->answers.items[0];
    const struct line title = line_of(page->out.arena, STYLE_STRONG, answer->title);
    page_paragraph(page, &title);
    page_gap(page);
    document_print(page, &facts, answer);
    page_gap(page);
    say(page, report, STYLE_PLAIN, SAY("You can read this again at any time:"));
    print_links(page, &facts, answer);
    VEC_EACH (other, &report->answers) {
        if (!strings_has(&report->related, other->id))
            continue;
        say(page, report, STYLE_PLAIN,
            SAY("This may help too: {title}", TEXT("title", other->title)));
        print_links(page, &facts, other);
    }
}

static void print_substance(struct page *page, const struct report *report)
{
    print_findings(page, report);
    if (report_shows_page(report))
        excerpt_print(page, report);
    else
        print_answer(page, report);
    page_gap(page);
}

const char *draft_text(const struct report *report)
{
    struct page page = page_new(report->catalog.arena, SIZE_MAX, false);
    /* TRANSLATORS: the first line of a polite e-mail from support to a user. */
    say(&page, report, STYLE_PLAIN, SAY("Hello,"));
    page_gap(&page);
    print_substance(&page, report);
    say(&page, report, STYLE_PLAIN,
        SAY("If this does not solve it, please write back and tell us what you see."));
    page_gap(&page);
    /* TRANSLATORS: the last line of that e-mail, above the signature. */
    say(&page, report, STYLE_PLAIN, SAY("Kind regards,"));
    return buf_text(&page.out);
}

static void print_candidates(struct page *page, const struct report *report)
{
    const struct report *briefing = report->briefing;
    say(page, briefing, STYLE_PLAIN,
        report->status == REPORT_NONE
            ? SAY("No answer fits this ticket, so there is no draft.")
            : SAY("I am not sure what the sender needs, so there is no draft. Each command prints "
                  "a candidate in their language:"));
    page_gap(page);
    VEC_EACH (answer, &briefing->answers) {
        const struct line title = line_of(page->out.arena, STYLE_STRONG, answer->title);
        page->indent = BODY_INDENT;
        page_paragraph(page, &title);
        page_verbatim(page, BODY_INDENT + COMMAND_INDENT, STYLE_CODE,
                      arena_printf(page->out.arena, "hpchelp link --full --lang %s %s",
                                   report->catalog.lang, answer->id));
    }
    page->indent = 0;
    page_gap(page);
    excerpt_print_list(page, briefing);
}

void draft_print_briefing(struct page *page, const struct report *report)
{
    const struct report *briefing = report->briefing;
    const struct lines unchecked = wording_unchecked(&briefing->catalog, report->snapshot);
    VEC_EACH (note, &briefing->notes)
        say(page, briefing, STYLE_WARNING, *note);
    VEC_EACH (line, &unchecked)
        page_paragraph(page, line);
    page_gap(page);
    if (report->status != REPORT_ANSWERED) {
        print_findings(page, briefing);
        print_candidates(page, report);
    } else if (str_eq(briefing->catalog.lang, report->catalog.lang)) {
        say(page, briefing, STYLE_PLAIN, SAY("Read the draft before you send it."));
    } else {
        say(page, briefing, STYLE_PLAIN,
            SAY("The draft is in the sender's language (`{lang}`). It says:",
                TEXT("lang", report->catalog.lang)));
        page_gap(page);
        page->indent = BODY_INDENT;
        print_substance(page, briefing);
        page->indent = 0;
    }
    page_gap(page);
}

void draft_print(struct page *page, const struct report *report)
{
    draft_print_briefing(page, report);
    if (!report->text)
        return;
    struct buf rule = {.arena = page->out.arena};
    buf_repeat(&rule, "─", page->width < RULE_WIDTH ? page->width : RULE_WIDTH);
    page_verbatim(page, 0, STYLE_FAINT, buf_text(&rule));
    buf_puts(&page->out, report->text);
    page_verbatim(page, 0, STYLE_FAINT, buf_text(&rule));
}
