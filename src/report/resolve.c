#include "report/resolve.h"

#include "model/fact.h"
#include "report/document.h"
#include "report/tables.h"

#include <string.h>
#include <strings.h>

bool resolve_is_safe(const char *address)
{
    static const char *const schemes[] = {"https://", "http://", "mailto:"};
    for (size_t i = 0; i < COUNT_OF(schemes); i++)
        if (strncasecmp(address, schemes[i], strlen(schemes[i])) == 0)
            return !strpbrk(address, "<>"); /* else it still holds a <placeholder> */
    return false;
}

struct doc *resolve_leaf(struct arena *arena, struct doc *parent, enum doc_kind kind,
                         const char *text)
{
    struct doc *doc = doc_add(arena, parent, kind);
    doc->text = text;
    return doc;
}

/* The length of the web address that `text` starts with, or 0. */
static size_t address_length(const char *text)
{
    const char *host = str_after(text, "https://");
    host = host ? host : str_after(text, "http://");
    if (!host)
        return 0;
    const char *end = host;
    while ((unsigned char)*end > ' ' && (unsigned char)*end <= '~' && !strchr("<>\"`", *end))
        end++;
    if (*end == '<')
        return 0;
    while (end > host && strchr(".,;:!?)]'", end[-1]))
        end--;
    return end > host ? (size_t)(end - text) : 0;
}

static void add_running_text(struct arena *arena, struct doc *parent, const char *text)
{
    for (const char *at = text; *at;) {
        const size_t length = address_length(at);
        if (!length) {
            at++;
            continue;
        }
        resolve_leaf(arena, parent, DOC_TEXT, arena_copy(arena, text, (size_t)(at - text)));
        struct doc *link = doc_add(arena, parent, DOC_LINK);
        link->info = arena_copy(arena, at, length);
        resolve_leaf(arena, link, DOC_TEXT, link->info);
        text = at += length;
    }
    if (*text)
        resolve_leaf(arena, parent, DOC_TEXT, text);
}

static void add_inlines(const struct facts *facts, const struct doc *from, struct doc *to,
                        bool is_in_link)
{
    struct arena *arena = facts->catalog->arena;
    VEC_EACH (child, &from->children) {
        const char *text = facts_fill(facts, (*child)->text);
        if ((*child)->kind == DOC_TEXT && !is_in_link) {
            add_running_text(arena, to, text);
            continue;
        }
        struct doc *copy = resolve_leaf(arena, to, (*child)->kind, text);
        copy->info = facts_fill(facts, (*child)->info);
        add_inlines(facts, *child, copy, is_in_link || copy->kind == DOC_LINK);
    }
}

static void add_line(struct arena *arena, struct doc *parent, const struct line *line)
{
    resolve_leaf(arena, doc_add(arena, parent, DOC_PARAGRAPH), DOC_TEXT, line_text(line));
}

/* False unless the paragraph is a fact that is a table. */
static bool add_fact_table(const struct facts *facts, const struct doc *paragraph,
                           struct doc *group)
{
    struct arena *arena = facts->catalog->arena;
    const char *name = NULL;
    const char *rest = NULL;
    struct fact_table made;
    if (facts->is_foreign || paragraph->children.count != 1 ||
        !fact_next(arena, paragraph->children.items[0]->text, &name, &rest) ||
        !tables_make(facts, name, &made))
        return false;
    if (made.table.rows.count < 2)
        return true;
    struct doc *table = doc_add(arena, group, DOC_TABLE);
    VEC_EACH (cells, &made.table.rows) {
        struct doc *row = doc_add(arena, table, DOC_ROW);
        VEC_EACH (cell, cells)
            add_line(arena, row, cell);
    }
    if (made.caption.text.length)
        add_line(arena, group, &made.caption);
    return true;
}

static void add_children(const struct facts *facts, const struct doc *from, struct doc *to)
{
    VEC_EACH (child, &from->children)
        resolve_block(facts, *child, to);
}

void resolve_block(const struct facts *facts, const struct doc *block, struct doc *group)
{
    if (block->kind == DOC_VARIANT) {
        const size_t branch = !facts_hold(facts, block->info);
        if (branch < block->children.count)
            add_children(facts, block->children.items[branch], group);
        return;
    }
    if (block->kind == DOC_PARAGRAPH && add_fact_table(facts, block, group))
        return;
    struct doc *copy =
        resolve_leaf(facts->catalog->arena, group, block->kind, facts_fill(facts, block->text));
    copy->info = block->info;
    if (block->kind == DOC_PARAGRAPH || block->kind == DOC_HEADING) {
        add_inlines(facts, block, copy, false);
    } else if (block->kind != DOC_BLOCK) {
        add_children(facts, block, copy);
        if (!copy->children.count) /* such as a list item that is all in another variant */
            group->children.count--;
    }
}

static void add_text(const struct facts *facts, const struct answer *answer,
                     const struct text *text, struct doc *group)
{
    struct arena *arena = facts->catalog->arena;
    const struct line label = document_label(facts, answer, text);
    if (label.text.length)
        resolve_leaf(arena, doc_add(arena, doc_add(arena, group, DOC_PARAGRAPH), DOC_STRONG),
                     DOC_TEXT, line_text(&label));
    add_children(facts, text->body, group);
}

void resolve_answer(const struct facts *facts, const struct answer *answer, struct doc *group)
{
    if (answer->note)
        add_text(facts, answer, answer->note, group);
    add_text(facts, answer, answer->text, group);
}
