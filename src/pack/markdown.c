#include "pack/markdown.h"

#include "model/fact.h"
#include "pack/extensions.h"
#include "text/unicode.h"

#include <cmark.h>
#include <string.h>

struct conversion {
    struct reader *reader;
    struct arena *arena;
    size_t first_line;
    struct place place;    /* of the block being read */
    struct strings guards; /* the facts that are known to hold here */
    int depth;
};

static cmark_node *add_blocks(struct conversion *c, cmark_node *node, struct doc *parent);

static void check_facts(struct conversion *c, const char *text, bool is_alone)
{
    const char *name = NULL;
    while (fact_next(c->arena, text, &name, &text)) {
        const struct fact_type *type = fact_find(name);
        if (!type) {
            const struct strings names = fact_names(c->arena);
            reader_unknown(c->reader, c->place, "fact", name, &names);
        } else if (!type->placeholder && !strings_has(&c->guards, name)) {
            reader_problem(c->reader, c->place, "{{%s}} may be unknown: put it inside '::: %s'",
                           name, name);
        } else if (type->is_table && !is_alone) {
            reader_problem(c->reader, c->place, "{{%s}} needs a paragraph of its own", name);
        }
    }
}

static void find_references(struct conversion *c, const char *code)
{
    const char *id = str_after(code, "hpchelp show ");
    if (id && *id >= 'a' && *id <= 'z')
        *VEC_ADD(c->arena, &c->reader->references) =
            (struct reference){str_until(c->arena, id, " \n"), c->place};
}

static void add_leaf(struct conversion *c, struct doc *parent, enum doc_kind kind, const char *text)
{
    struct doc *last =
        parent->children.count ? parent->children.items[parent->children.count - 1] : NULL;
    if (kind == DOC_TEXT && last && last->kind == DOC_TEXT)
        last->text = arena_printf(c->arena, "%s%s", last->text, text);
    else
        doc_add(c->arena, parent, kind)->text = arena_strdup(c->arena, text);
}

static bool too_deep(struct conversion *c)
{
    if (c->depth >= DOC_MAX_DEPTH)
        reader_problem(c->reader, c->place, "nested more than %d deep", DOC_MAX_DEPTH);
    return c->depth >= DOC_MAX_DEPTH;
}

/* A line end inside a paragraph is a space, except after Japanese text. */
static const char *line_end(cmark_node *node)
{
    const char *before = cmark_node_get_literal(cmark_node_previous(node));
    return before && unicode_char_width(unicode_last(before)) == 2 ? "" : " ";
}

static void add_inlines(struct conversion *c, cmark_node *container, struct doc *parent)
{
    if (too_deep(c))
        return;
    c->depth++;
    for (cmark_node *node = cmark_node_first_child(container); node; node = cmark_node_next(node)) {
        const cmark_node_type type = cmark_node_get_type(node);
        const char *literal = cmark_node_get_literal(node);
        if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) {
            add_leaf(c, parent, DOC_TEXT, line_end(node));
        } else if (type == CMARK_NODE_CODE) {
            add_leaf(c, parent, DOC_CODE, literal);
            find_references(c, literal);
        } else if (literal) { /* a <placeholder> looks like HTML, and stays text */
            if (!str_after(literal, "<!--"))
                add_leaf(c, parent, DOC_TEXT, literal);
        } else if (type == CMARK_NODE_STRONG || type == CMARK_NODE_EMPH) {
            add_inlines(
                c, node,
                doc_add(c->arena, parent, type == CMARK_NODE_EMPH ? DOC_EMPHASIS : DOC_STRONG));
        } else {
            struct doc *link = doc_add(c->arena, parent, DOC_LINK);
            const char *url = cmark_node_get_url(node);
            link->info = arena_strdup(c->arena, url ? url : "");
            add_inlines(c, node, link);
        }
    }
    c->depth--;
    VEC_EACH (child, &parent->children) {
        const char *text = (*child)->text;
        check_facts(c, text,
                    parent->children.count == 1 && str_after(text, "{{") && str_ends(text, "}}"));
    }
}

static void add_cell(struct conversion *c, struct doc *row, const char *cell)
{
    /* The bar keeps a cell such as "-" or "1." from being read as a list. */
    const char *guarded = arena_printf(c->arena, "| %s", cell);
    cmark_node *root = cmark_parse_document(guarded, strlen(guarded), CMARK_OPT_DEFAULT);
    struct doc *paragraph = doc_add(c->arena, row, DOC_PARAGRAPH);
    add_inlines(c, cmark_node_first_child(root), paragraph);
    cmark_node_free(root);
    if (paragraph->children.count) {
        struct doc *first = paragraph->children.items[0];
        first->text += 1 + strspn(first->text + 1, " ");
    }
}

static void add_row(struct conversion *c, struct doc *table, const char *line)
{
    const struct strings cells = extensions_cells(c->arena, line);
    if (!cells.count)
        return;
    struct doc *row = doc_add(c->arena, table, DOC_ROW);
    VEC_EACH (cell, &cells)
        add_cell(c, row, *cell);
    const size_t columns = table->children.items[0]->children.count;
    if (cells.count != columns)
        reader_problem(c->reader, c->place, "this row has %zu cells and the first has %zu",
                       cells.count, columns);
}

/* Notes where `node` is, and gives the extension line that it stands for, or NULL. */
static const char *visit(struct conversion *c, cmark_node *node)
{
    c->place.line = c->first_line + (size_t)cmark_node_get_start_line(node) - 1;
    if (cmark_node_get_type(node) != CMARK_NODE_HTML_BLOCK)
        return NULL;
    return extensions_reveal(c->arena, cmark_node_get_literal(node));
}

static const char *marker_of(struct conversion *c, cmark_node *node)
{
    const char *line = node ? visit(c, node) : NULL;
    return line && str_after(line, ":::") ? str_trim(c->arena, line + strspn(line, ":")) : NULL;
}

static void check_condition(struct conversion *c, const struct condition *condition)
{
    const struct fact_type *type = fact_find(condition->fact);
    if (!type) {
        struct strings names = fact_names(c->arena);
        for (const char *const *name = fact_schedulers; *name; name++)
            strings_add(c->arena, &names, *name);
        reader_unknown(c->reader, c->place, "condition", condition->fact, &names);
    } else if (condition->value && type->choices && !str_listed(type->choices, condition->value)) {
        const struct strings choices = strings_of(c->arena, type->choices);
        reader_unknown(c->reader, c->place, "value", condition->value, &choices);
    }
}

static cmark_node *add_branch(struct conversion *c, cmark_node *marker, struct doc *variant,
                              const char *guard)
{
    strings_add(c->arena, &c->guards, guard);
    cmark_node *end = add_blocks(c, cmark_node_next(marker), doc_add(c->arena, variant, DOC_GROUP));
    c->guards.count--;
    return end;
}

/* Gives the node that closes the variant, or NULL. */
static cmark_node *add_variant(struct conversion *c, cmark_node *node, struct doc *parent)
{
    struct doc *variant = doc_add(c->arena, parent, DOC_VARIANT);
    variant->info = marker_of(c, node);
    const struct place opened = c->place;
    const struct condition condition = fact_condition(c->arena, variant->info);
    check_condition(c, &condition);
    node = add_branch(c, node, variant, condition.negated ? NULL : condition.fact);
    if (str_eq(marker_of(c, node), "else"))
        node = add_branch(c, node, variant, condition.negated ? condition.fact : NULL);
    if (!str_eq(marker_of(c, node), ""))
        reader_problem(c->reader, opened, "'::: %s' is never closed with ':::'", variant->info);
    return node;
}

static void add_container(struct conversion *c, cmark_node *node, struct doc *container)
{
    for (node = cmark_node_first_child(node); (node = add_blocks(c, node, container));
         node = cmark_node_next(node))
        reader_problem(c->reader, c->place,
                       "':::' closes nothing here; it must be indented like its opening line");
}

static void add_block(struct conversion *c, cmark_node *node, struct doc *parent)
{
    const char *literal = cmark_node_get_literal(node);
    struct doc *doc = NULL;
    switch (cmark_node_get_type(node)) {
    case CMARK_NODE_PARAGRAPH:
        add_inlines(c, node, doc_add(c->arena, parent, DOC_PARAGRAPH));
        break;
    case CMARK_NODE_HEADING:
        add_inlines(c, node, doc_add(c->arena, parent, DOC_HEADING));
        break;
    case CMARK_NODE_CODE_BLOCK:
        doc = doc_add(c->arena, parent, DOC_BLOCK);
        doc->text = arena_strdup(c->arena, literal);
        doc->info = str_until(c->arena, cmark_node_get_fence_info(node), " ");
        check_facts(c, doc->text, false);
        find_references(c, doc->text);
        if (strstr(doc->text, "<!--hpchelp"))
            reader_problem(c->reader, c->place, "a table or ':::' line is indented too far");
        break;
    case CMARK_NODE_LIST:
        doc = doc_add(c->arena, parent,
                      cmark_node_get_list_type(node) == CMARK_ORDERED_LIST ? DOC_NUMBERED
                                                                           : DOC_BULLETS);
        doc->info = arena_printf(c->arena, "%d", cmark_node_get_list_start(node));
        add_container(c, node, doc);
        break;
    case CMARK_NODE_ITEM:
        add_container(c, node, doc_add(c->arena, parent, DOC_GROUP));
        break;
    case CMARK_NODE_BLOCK_QUOTE:
        add_container(c, node, doc_add(c->arena, parent, DOC_QUOTE));
        break;
    case CMARK_NODE_HTML_BLOCK:
        if (!str_after(str_trim(c->arena, literal), "<!--"))
            add_leaf(c, doc_add(c->arena, parent, DOC_PARAGRAPH), DOC_TEXT,
                     str_trim(c->arena, literal));
        break;
    default:
        break;
    }
}

/* Adds `node` and its siblings up to a ":::" or "::: else", which it gives; NULL at the end. */
static cmark_node *add_blocks(struct conversion *c, cmark_node *node, struct doc *parent)
{
    if (too_deep(c))
        return NULL;
    c->depth++;
    struct doc *table = NULL;
    size_t last_row = 0;
    while (node) {
        const char *line = visit(c, node);
        const char *marker = marker_of(c, node);
        if (str_eq(marker, "") || str_eq(marker, "else"))
            break;
        if (marker) {
            node = add_variant(c, node, parent);
        } else if (line) {
            if (!table || c->place.line != last_row + 1)
                table = doc_add(c->arena, parent, DOC_TABLE);
            last_row = c->place.line;
            add_row(c, table, line);
        } else {
            add_block(c, node, parent);
        }
        node = cmark_node_next(node);
    }
    c->depth--;
    return node;
}

struct doc *markdown_read(struct reader *reader, struct place start, const char *text)
{
    struct conversion c = {
        .reader = reader, .arena = reader->arena, .first_line = start.line, .place = start};
    const char *hidden = extensions_hide(reader, start, text);
    cmark_node *root = cmark_parse_document(hidden, strlen(hidden), CMARK_OPT_DEFAULT);
    struct doc *doc = doc_add(reader->arena, NULL, DOC_GROUP);
    add_container(&c, root, doc);
    cmark_node_free(root);
    return doc;
}
