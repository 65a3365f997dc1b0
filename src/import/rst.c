/* The blocks of reStructuredText. Where docutils would report a mistake, the text is kept. */
#include "import/rst.h"

#include "import/rst_reader.h"
#include "import/tree.h"

#include <ctype.h>
#include <string.h>

enum { DEEPEST_BLOCK = DOC_MAX_DEPTH - 8 }; /* leaves room for a table and its inlines */

/* A place in some lines, and where their blocks go. */
struct cursor {
    struct rst_reader *reader;
    struct arena *arena;
    const struct strings *lines;
    size_t at;
    struct doc *parent;
};

static const char *line_at(const struct cursor *cursor, size_t ahead)
{
    return rst_line(cursor->lines, cursor->at + ahead);
}

static struct strings take_block(struct cursor *cursor, const char *first)
{
    return rst_take_block(cursor->arena, cursor->lines, &cursor->at, first);
}

static void add_paragraph(struct rst_reader *reader, const char *text, struct doc *parent)
{
    rst_read_inlines(reader, text, &(struct flow){.arena = reader->arena, .parent = parent});
}

const char *rst_take_label(struct rst_reader *reader)
{
    const char *id =
        reader->label ? anchor_slug(reader->arena, GENERATOR_SPHINX, reader->label) : "";
    reader->label = NULL;
    if (*id)
        anchors_reserve(&reader->anchors, id);
    return *id ? id : NULL;
}

static bool read_title(struct cursor *cursor)
{
    struct rst_reader *reader = cursor->reader;
    const struct rst_title title = rst_title_at(cursor->lines, cursor->at);
    if (!title.height)
        return false;
    size_t level = 0;
    while (level < reader->title_styles.count && reader->title_styles.items[level] != title.style)
        level++;
    if (level == reader->title_styles.count)
        *VEC_ADD(cursor->arena, &reader->title_styles) = title.style;
    const char *words = rst_plain(reader, title.text);
    const char *label = rst_take_label(reader);
    const char *anchor = anchors_next(&reader->anchors, words);
    tree_leaf(cursor->arena,
              tree_heading(cursor->arena, cursor->parent, (int)level + 1, label ? label : anchor),
              DOC_TEXT, words);
    cursor->at += title.height;
    return true;
}

static bool read_markup(struct cursor *cursor)
{
    struct rst_markup markup;
    if (!rst_markup(cursor->arena, line_at(cursor, 0), &markup))
        return false;
    const bool is_empty = str_eq(line_at(cursor, 0), "..") && !*line_at(cursor, 1);
    cursor->at++;
    if (is_empty)
        return true;
    if (markup.target && !*markup.rest && *line_at(cursor, 0) != ' ') {
        cursor->reader->label = markup.target;
        return true;
    }
    if (markup.footnote)
        markup.rest = arena_printf(cursor->arena, "[%s]_ %s", markup.footnote, markup.rest);
    const struct strings block = take_block(cursor, markup.rest);
    if (markup.footnote)
        rst_read_blocks(cursor->reader, &block, cursor->parent);
    else if (markup.directive && !markup.substitution)
        rst_read_directive(cursor->reader, markup.directive, &block, cursor->parent);
    return true;
}

/* The bytes of "1. ", "#. ", "(a) " or "iv) ", or 0. */
static size_t enumerator(const char *line)
{
    const char *start = line + (*line == '(');
    size_t length = strspn(start, "0123456789");
    length = length ? length : strspn(start, "ivx");
    length = length ? length : *start == '#' || isalpha((unsigned char)*start);
    const char *end = start + length;
    if (!length || !*end || !strchr(start == line ? ".)" : ")", *end) || (end[1] && end[1] != ' '))
        return 0;
    return (size_t)(end + 1 - line) + rst_indent(end + 1);
}

/* Lines that are indented beyond the item's text keep the difference. */
static struct strings take_item(struct cursor *cursor, size_t marker)
{
    const char *first = line_at(cursor, 0) + marker;
    const size_t from = ++cursor->at;
    struct strings item = take_block(cursor, first);
    const size_t next = rst_skip_blank(cursor->lines, from);
    const bool goes_on = next == from && !str_after(first, ".. ") && !str_ends(first, "::") &&
                         !rst_bullet(rst_line(&item, 1));
    if (!*first || next >= cursor->at || goes_on)
        return item;
    const size_t removed = (size_t)(item.items[1 + next - from] - cursor->lines->items[next]);
    for (size_t i = 1; i < item.count && removed > marker; i++)
        item.items[i] -= *item.items[i] ? removed - marker : 0;
    return item;
}

static bool read_list(struct cursor *cursor)
{
    const char *line = line_at(cursor, 0);
    const char *next = line_at(cursor, 1);
    const bool is_numbered = !rst_bullet(line);
    size_t (*const marker_of)(const char *) = is_numbered ? enumerator : rst_bullet;
    if (!marker_of(line) || (is_numbered && *next && *next != ' ' && !enumerator(next)))
        return false;
    struct doc *list =
        doc_add(cursor->arena, cursor->parent, is_numbered ? DOC_NUMBERED : DOC_BULLETS);
    int64_t first = 1;
    line += *line == '(';
    str_scan_number(&line, &first);
    list->info =
        is_numbered ? arena_printf(cursor->arena, "%lld", (long long)(first ? first : 1)) : "";
    for (size_t marker; (marker = marker_of(line_at(cursor, 0))) &&
                        !rst_title_at(cursor->lines, cursor->at).height;) {
        const struct strings item = take_item(cursor, marker);
        rst_read_blocks(cursor->reader, &item, doc_add(cursor->arena, list, DOC_GROUP));
    }
    return true;
}

/* Fields at the top of a page are notes to Sphinx. */
static bool read_fields(struct cursor *cursor)
{
    const char *name = NULL;
    const char *value = rst_field(cursor->arena, line_at(cursor, 0), &name);
    if (!value)
        return false;
    const bool is_metadata = !cursor->reader->draft->body->children.count;
    struct doc *list = doc_add(cursor->arena, is_metadata ? NULL : cursor->parent, DOC_BULLETS);
    for (; value; value = rst_field(cursor->arena, line_at(cursor, 0), &name)) {
        cursor->at++;
        const struct strings item =
            take_block(cursor, arena_printf(cursor->arena, "**%s:** %s", name, value));
        rst_read_blocks(cursor->reader, &item, doc_add(cursor->arena, list, DOC_GROUP));
    }
    return true;
}

static bool read_line_block(struct cursor *cursor)
{
    const char *line = line_at(cursor, 0);
    if (*line != '|' || (line[1] && line[1] != ' '))
        return false;
    struct buf text = {.arena = cursor->arena};
    buf_puts(&text, line + 1);
    for (cursor->at++; *line_at(cursor, 0) == ' '; cursor->at++)
        buf_puts(&text, line_at(cursor, 0));
    add_paragraph(cursor->reader, buf_text(&text), cursor->parent);
    return true;
}

/* People indent lists and code for looks; only prose is a quotation. */
static void read_quote(struct cursor *cursor)
{
    const struct strings block = take_block(cursor, NULL);
    struct doc *quote = doc_add(cursor->arena, cursor->parent, DOC_GROUP);
    rst_read_blocks(cursor->reader, &block, quote);
    VEC_EACH (child, &quote->children)
        if ((*child)->kind == DOC_PARAGRAPH)
            quote->kind = DOC_QUOTE;
}

static bool read_definition(struct cursor *cursor)
{
    const char *term = line_at(cursor, 0);
    if (*line_at(cursor, 1) != ' ' || str_ends(term, "::"))
        return false;
    cursor->at++;
    if (str_ends(term, "?") || str_ends(term, "？")) {
        struct doc *title = NULL;
        struct doc *entry = tree_entry(cursor->arena, cursor->parent, NULL, &title);
        const struct strings block = take_block(cursor, NULL);
        tree_leaf(cursor->arena, title, DOC_TEXT, rst_plain(cursor->reader, term));
        rst_read_blocks(cursor->reader, &block, entry);
        return true;
    }
    struct flow flow = {.arena = cursor->arena, .parent = cursor->parent};
    flow_open(&flow, &(struct span){.kind = DOC_STRONG});
    rst_read_inlines(cursor->reader, term, &flow);
    read_quote(cursor);
    return true;
}

static const char *take_lines(struct cursor *cursor, bool stops_at_indent)
{
    struct buf text = {.arena = cursor->arena};
    do {
        buf_join(&text, "\n", line_at(cursor, 0));
        cursor->at++;
    } while (*line_at(cursor, 0) && !(stops_at_indent && *line_at(cursor, 0) == ' ') &&
             !(stops_at_indent && rst_title_at(cursor->lines, cursor->at).height));
    return buf_text(&text);
}

static void read_paragraph(struct cursor *cursor)
{
    char *text = arena_strdup(cursor->arena, take_lines(cursor, true));
    const bool has_literal = str_ends(text, "::");
    if (has_literal) {
        char *colons = text + strlen(text) - 2;
        colons[colons > text && !isspace((unsigned char)colons[-1])] = '\0';
    }
    add_paragraph(cursor->reader, text, cursor->parent);
    if (!has_literal)
        return;
    const struct strings block = take_block(cursor, NULL);
    const char *code = strings_join(cursor->arena, &block, "\n");
    if (rst_skip_blank(&block, 0) == block.count && strspn(line_at(cursor, 0), "$>%"))
        code = take_lines(cursor, false);
    tree_code(cursor->arena, cursor->parent, cursor->reader->language, code);
}

static void read_block(struct cursor *cursor)
{
    const char *line = line_at(cursor, 0);
    if (read_markup(cursor) || read_title(cursor))
        return;
    cursor->reader->label = NULL;
    if (*line == ' ')
        read_quote(cursor);
    else if (rst_is_rule(line) && strlen(line) > 2)
        cursor->at++;
    else if (str_after(line, ">>> "))
        tree_code(cursor->arena, cursor->parent, "python", take_lines(cursor, false));
    else if (!rst_read_table(cursor->reader, cursor->lines, &cursor->at, cursor->parent) &&
             !read_list(cursor) && !read_fields(cursor) && !read_line_block(cursor) &&
             !read_definition(cursor))
        read_paragraph(cursor);
}

void rst_read_blocks(struct rst_reader *reader, const struct strings *lines, struct doc *parent)
{
    if (reader->depth >= DEEPEST_BLOCK) {
        draft_warn(reader->draft, "blocks are nested too deep; their text is kept plain");
        add_paragraph(reader, strings_join(reader->arena, lines, "\n"), parent);
        return;
    }
    struct cursor cursor = {reader, reader->arena, lines, 0, parent};
    reader->depth += 2;
    while ((cursor.at = rst_skip_blank(lines, cursor.at)) < lines->count)
        read_block(&cursor);
    reader->depth -= 2;
}

void rst_read(struct draft *draft, struct doc *parent, int depth, const char *text)
{
    struct rst_reader reader = {
        .draft = draft,
        .arena = draft->arena,
        .site = rst_site_of(draft),
        .depth = depth,
        .anchors = {.taken.arena = draft->arena, .generator = GENERATOR_SPHINX}};
    const struct strings lines = rst_lines(draft->arena, text);
    rst_read_blocks(&reader, &lines, parent);
}

void rst_import(struct draft *draft, const char *text)
{
    draft->is_left_out = rst_site_leaves_out(rst_site_of(draft), draft->path);
    if (!draft->is_left_out)
        rst_read(draft, draft->body, 0, text);
}
