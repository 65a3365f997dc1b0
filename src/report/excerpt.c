#include "report/excerpt.h"

#include "report/document.h"
#include "text/message.h"
#include "text/unicode.h"

#include <string.h>

enum { BODY_INDENT = 2, SCREEN_ROWS = 36, LEAST_ROWS = 5, MOST_ROWS_BESIDE = 12, MOST_ROWS = 24 };

static size_t rows_since(struct page *page, size_t start)
{
    size_t rows = 0;
    for (const char *at = buf_text(&page->out) + start; (at = strchr(at, '\n')); at++)
        rows++;
    return rows;
}

static void keep_rows(struct page *page, size_t start, size_t rows)
{
    const char *text = buf_text(&page->out);
    for (; rows > 0 && text[start]; start++)
        rows -= text[start] == '\n';
    buf_truncate(&page->out, start);
}

static bool holds_code(const struct doc *doc)
{
    VEC_EACH (child, &doc->children)
        if (holds_code(*child))
            return true;
    return doc->kind == DOC_BLOCK;
}

struct doc *excerpt_joined(struct arena *arena, const struct excerpt *excerpt)
{
    struct doc *all = doc_add(arena, NULL, DOC_GROUP);
    VEC_EACH (section, &excerpt->sections) {
        if (section->title &&
            (section > excerpt->sections.items || !str_eq(section->title, excerpt->title)))
            doc_add(arena, doc_add(arena, all, DOC_HEADING), DOC_TEXT)->text = section->title;
        VEC_EACH (block, &section->body->children)
            *VEC_ADD(arena, &all->children) = *block;
    }
    return all;
}

/* Prints at most `rows`, and tells whether that was all. Half a script could be pasted for a whole
 * one, so code is never cut. */
static bool print_text(struct page *page, const struct report *report,
                       const struct excerpt *excerpt, size_t rows)
{
    const struct facts facts = {
        .catalog = &report->catalog, .snapshot = report->snapshot, .is_foreign = true};
    const struct doc *all = excerpt_joined(page->out.arena, excerpt);
    const size_t start = page->out.length;
    size_t settled = start; /* the end of the last block that is no heading */
    size_t used = 0;
    for (size_t i = 0; i < all->children.count; i++) {
        const struct doc *block = all->children.items[i];
        const size_t before = page->out.length;
        document_print_block(page, &facts, all, i);
        const size_t room = rows - used;
        used += rows_since(page, before);
        if (used > rows) {
            if (!holds_code(block) && room >= LEAST_ROWS)
                keep_rows(page, start, rows);
            else
                buf_truncate(&page->out, settled);
            return false;
        }
        settled = block->kind == DOC_HEADING ? settled : page->out.length;
    }
    return !excerpt->is_partial;
}

static void print_title(struct page *page, const struct report *report,
                        const struct excerpt *excerpt)
{
    struct line title = line_of(page->out.arena, STYLE_STRONG, excerpt->page_title);
    if (!str_eq(excerpt->title, excerpt->page_title)) {
        line_add(&title, STYLE_FAINT, " › ");
        line_add(&title, STYLE_STRONG, excerpt->title);
    }
    document_mark_language(&title, &report->catalog, excerpt->lang);
    page_paragraph(page, &title);
}

const char *excerpt_command(struct arena *arena, const char *name)
{
    return arena_printf(arena, "hpchelp show %s%s", *name == '-' ? "-- " : "",
                        str_shell_word(arena, name));
}

static void print_source(struct page *page, const struct report *report)
{
    const struct line line =
        message_line(&report->catalog, STYLE_PLAIN, SAY("From your centre's documentation:"));
    page_gap(page);
    page_paragraph(page, &line);
}

static size_t rows_for(struct page *page, enum excerpt_role role)
{
    const size_t most = role == EXCERPT_BESIDE ? MOST_ROWS_BESIDE : MOST_ROWS;
    const size_t used = rows_since(page, 0);
    if (role == EXCERPT_WHOLE)
        return SIZE_MAX;
    if (used + LEAST_ROWS > SCREEN_ROWS)
        return LEAST_ROWS;
    return SCREEN_ROWS - used < most ? SCREEN_ROWS - used : most;
}

void excerpt_print(struct page *page, const struct report *report)
{
    const struct excerpt *excerpt = report->pages.items;
    const enum excerpt_role role = report->pages.role;
    if (role == EXCERPT_LISTED)
        return;
    if (role != EXCERPT_WHOLE)
        print_source(page, report);
    print_title(page, report, excerpt);
    page->indent = BODY_INDENT;
    if (!print_text(page, report, excerpt, rows_for(page, role))) {
        page->wants_gap = false;
        page_verbatim(page, BODY_INDENT, STYLE_FAINT, "[…]");
    }
    page->indent = 0;
    page_gap(page);
    if (role == EXCERPT_INSTEAD && report->answers.count) {
        const struct line also =
            message_line(&report->catalog, STYLE_FAINT,
                         SAY("See also: {ids}", TEXT("ids", report->answers.items[0].id)));
        page_paragraph(page, &also);
    }
    page_verbatim(page, 0, STYLE_FAINT, excerpt_command(page->out.arena, excerpt->name));
    if (excerpt->url)
        page_verbatim(page, 0, STYLE_FAINT, excerpt->url);
}

void excerpt_print_list(struct page *page, const struct report *report)
{
    if (!report->pages.count)
        return;
    print_source(page, report);
    page->indent = BODY_INDENT;
    VEC_EACH (excerpt, &report->pages) {
        print_title(page, report, excerpt);
        page_verbatim(page, 3 * (size_t)BODY_INDENT, STYLE_CODE,
                      excerpt_command(page->out.arena, excerpt->name));
    }
    page->indent = 0;
    page_gap(page);
}

json_t *excerpt_json(const struct report *report)
{
    struct arena *arena = report->catalog.arena;
    json_t *array = json_array();
    VEC_EACH (excerpt, &report->pages) {
        struct page page = page_new(arena, SIZE_MAX, false);
        print_text(&page, report, excerpt, SIZE_MAX);
        const char *const texts[][2] = {
            {"path", excerpt->path}, {"title", excerpt->title},
            {"url", excerpt->url},   {"page_title", excerpt->page_title},
            {"lang", excerpt->lang}, {"name", excerpt->name},
        };
        json_t *object = json_pack("{ss}", "text", buf_text(&page.out));
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            json_object_set_new(object, texts[i][0],
                                texts[i][1] ? json_string(unicode_printable(arena, texts[i][1]))
                                            : json_null());
        json_array_append_new(array, object);
    }
    return array;
}
