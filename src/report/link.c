#include "report/link.h"

#include "report/document.h"
#include "report/excerpt.h"
#include "report/html.h"
#include "report/markdown.h"
#include "report/resolve.h"
#include "text/message.h"

enum { MAIL_WIDTH = 76 };

const char *const link_format_names[] = {
    [LINK_TEXT] = "text", [LINK_MARKDOWN] = "markdown", [LINK_HTML] = "html", NULL};

struct link {
    const char *title; /* NULL for the command alone */
    const char *url;   /* may be NULL */
    struct line command;
};

const char *link_command(const struct facts *facts, const char *id)
{
    const char *usual = facts->snapshot->site.language ? facts->snapshot->site.language : "en";
    const char *lang = facts->catalog->lang;
    return str_eq(lang, usual)
               ? arena_printf(facts->catalog->arena, "hpchelp show %s", id)
               : arena_printf(facts->catalog->arena, "hpchelp show %s --lang %s", id, lang);
}

static const char *as_text(const struct facts *facts, const struct link *link,
                           const struct answer *full)
{
    struct page page = page_new(facts->catalog->arena, MAIL_WIDTH, false);
    if (link->title)
        page_verbatim(&page, 0, STYLE_PLAIN, link->title);
    if (full) {
        page_gap(&page);
        document_print(&page, facts, full);
        page_gap(&page);
    }
    if (link->url)
        page_verbatim(&page, 0, STYLE_PLAIN, link->url);
    page_verbatim(&page, 0, STYLE_PLAIN, line_text(&link->command));
    return buf_text(&page.out);
}

static void add_styled(struct arena *arena, struct doc *paragraph, const struct line *line)
{
    const char *styles = line->styles.bytes;
    for (size_t start = 0, end = 0; start < line->text.length; start = end) {
        while (end < line->text.length && styles[end] == styles[start])
            end++;
        resolve_leaf(arena, paragraph, styles[start] == STYLE_CODE ? DOC_CODE : DOC_TEXT,
                     arena_copy(arena, line_text(line) + start, end - start));
    }
}

static const struct doc *as_tree(const struct facts *facts, const struct link *link,
                                 const struct answer *full)
{
    struct arena *arena = facts->catalog->arena;
    struct doc *group = doc_add(arena, NULL, DOC_GROUP);
    if (link->title) {
        struct doc *title = doc_add(arena, group, DOC_PARAGRAPH);
        if (full)
            title = doc_add(arena, title, DOC_STRONG);
        if (link->url) {
            title = doc_add(arena, title, DOC_LINK);
            title->info = link->url;
        }
        resolve_leaf(arena, title, DOC_TEXT, link->title);
    }
    if (full)
        resolve_answer(facts, full, group);
    add_styled(arena, doc_add(arena, group, DOC_PARAGRAPH), &link->command);
    return group;
}

static const char *write_link(const struct facts *facts, const char *url, const char *command,
                              const struct answer *answer, enum link_format format, bool is_full)
{
    struct buf out = {.arena = facts->catalog->arena};
    struct link link = {NULL, url, line_of(out.arena, STYLE_CODE, command)};
    if (url || is_full) {
        link.title = answer->title;
        link.command = message_line(facts->catalog, STYLE_PLAIN,
                                    SAY("On the cluster: `{command}`", TEXT("command", command)));
    }
    const struct answer *full = is_full ? answer : NULL;
    if (format == LINK_TEXT)
        return as_text(facts, &link, full);
    if (format == LINK_MARKDOWN)
        markdown_blocks(&out, as_tree(facts, &link, full));
    else
        html_blocks(&out, as_tree(facts, &link, full), NULL);
    return buf_text(&out);
}

const char *link_answer(const struct facts *facts, const struct answer *answer,
                        enum link_format format, bool is_full)
{
    return write_link(facts, document_url(facts, answer), link_command(facts, answer->id), answer,
                      format, is_full);
}

const char *link_page(const struct facts *facts, const struct excerpt *page,
                      enum link_format format, bool is_full)
{
    struct arena *arena = facts->catalog->arena;
    const struct facts foreign = {
        .catalog = facts->catalog, .snapshot = facts->snapshot, .is_foreign = true};
    const struct text text = {.lang = page->lang, .body = excerpt_joined(arena, page)};
    if (page->is_partial)
        resolve_leaf(arena, doc_add(arena, text.body, DOC_PARAGRAPH), DOC_TEXT, "[…]");
    return write_link(&foreign, page->url, excerpt_command(arena, page->name),
                      &(struct answer){.title = page->title, .text = &text}, format, is_full);
}
