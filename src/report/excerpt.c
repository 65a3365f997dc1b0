#include "report/excerpt.h"

#include "report/document.h"
#include "text/message.h"
#include "text/unicode.h"

#include <string.h>

enum { BODY_INDENT = 2, SCREEN_ROWS = 36, LEAST_ROWS = 5, MOST_ROWS_BESIDE = 12, MOST_ROWS = 24 };

static size_t rows_of(struct page *page)
{
    size_t rows = 0;
    for (const char *at = buf_text(&page->out); (at = strchr(at, '\n')); at++)
        rows++;
    return rows;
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

/* A text is cut between these. Half a script could be pasted for a whole one, so code is too. */
static bool is_indivisible(const struct doc *doc)
{
    return doc->kind == DOC_PARAGRAPH || doc->kind == DOC_HEADING || doc->kind == DOC_BLOCK ||
           doc->kind == DOC_ROW;
}

/* A copy with the first *left indivisible parts, which are counted off. */
static struct doc *beginning_of(struct arena *arena, const struct doc *doc, size_t *left,
                                bool *is_cut)
{
    struct doc *copy = doc_add(arena, NULL, doc->kind);
    copy->info = doc->info;
    VEC_EACH (child, &doc->children) {
        if (!*left) {
            *is_cut = true;
            break;
        }
        *left -= is_indivisible(*child);
        *VEC_ADD(arena, &copy->children) =
            is_indivisible(*child) ? *child : beginning_of(arena, *child, left, is_cut);
    }
    while (*is_cut && copy->children.count &&
           copy->children.items[copy->children.count - 1]->kind == DOC_HEADING)
        copy->children.count--;
    return copy;
}

static void print_doc(struct page *page, const struct report *report, const struct doc *doc)
{
    const struct facts facts = {
        .catalog = &report->catalog, .snapshot = report->snapshot, .is_foreign = true};
    document_print_blocks(page, &facts, doc);
}

/* The longest beginning that takes at most `rows` on this page. */
static const struct doc *fitted(const struct page *page, const struct report *report,
                                const struct doc *all, size_t rows, bool *is_cut)
{
    struct arena *arena = page->out.arena;
    size_t fitting = 0;
    for (size_t too_many = rows + 1; too_many - fitting > 1;) {
        const size_t parts = (fitting + too_many) / 2;
        struct page trial = page_new(arena, page->width, false);
        trial.indent = page->indent;
        print_doc(&trial, report, beginning_of(arena, all, &(size_t){parts}, &(bool){false}));
        *(rows_of(&trial) <= rows ? &fitting : &too_many) = parts;
    }
    const struct doc *first = all->children.count ? all->children.items[0] : NULL;
    if (fitting || !first || first->kind != DOC_PARAGRAPH)
        return beginning_of(arena, all, &fitting, is_cut);
    struct buf words = {.arena = arena};
    doc_flatten(first, &words, &words);
    struct doc *start = doc_add(arena, NULL, DOC_GROUP);
    doc_add(arena, doc_add(arena, start, DOC_PARAGRAPH), DOC_TEXT)->text =
        unicode_shorten(arena, buf_text(&words), (rows - 1) * (page->width * 3 / 4));
    *is_cut = true;
    return start;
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
    const size_t used = rows_of(page);
    if (used + LEAST_ROWS > SCREEN_ROWS)
        return LEAST_ROWS;
    return SCREEN_ROWS - used < most ? SCREEN_ROWS - used : most;
}

static void print_omission(struct page *page)
{
    page->wants_gap = false;
    page_verbatim(page, page->indent, STYLE_FAINT, "[…]");
}

static void print_text(struct page *page, const struct report *report,
                       const struct excerpt *excerpt, enum excerpt_role role)
{
    struct doc *all = excerpt_joined(page->out.arena, excerpt);
    const struct doc *text = all;
    bool is_cut = false;
    if (role != EXCERPT_WHOLE)
        text = fitted(page, report, all, rows_for(page, role), &is_cut);
    if (is_cut && excerpt->start) {
        print_omission(page);
        all->children.items += excerpt->start;
        all->children.count -= excerpt->start;
        is_cut = false;
        text = fitted(page, report, all, rows_for(page, role), &is_cut);
    }
    print_doc(page, report, text);
    if (is_cut || excerpt->is_partial)
        print_omission(page);
}

void excerpt_print(struct page *page, const struct report *report)
{
    const struct excerpt *excerpt = report->pages.items;
    const enum excerpt_role role = report->pages.role;
    const size_t margin = page->indent;
    if (role == EXCERPT_LISTED)
        return;
    if (role != EXCERPT_WHOLE)
        print_source(page, report);
    print_title(page, report, excerpt);
    page->indent += BODY_INDENT;
    print_text(page, report, excerpt, role);
    page->indent = margin;
    page_gap(page);
    if (role == EXCERPT_INSTEAD && report->related.count && !report->dialogue.is_open) {
        const struct line also =
            message_line(&report->catalog, STYLE_FAINT,
                         SAY("See also: {ids}", TEXT("ids", report->related.items[0])));
        page_paragraph(page, &also);
    }
    page_verbatim(page, margin, STYLE_FAINT, excerpt_command(page->out.arena, excerpt->name));
    if (excerpt->url)
        page_verbatim(page, margin, STYLE_FAINT, excerpt->url);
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
        print_doc(&page, report, excerpt_joined(arena, excerpt));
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
