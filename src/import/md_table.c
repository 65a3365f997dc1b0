#include "import/md.h"
#include "import/tree.h"

#include <string.h>

enum { COLUMN_LIMIT = 64, LONGEST_WORD = 80 };

/* |---|:--:| or +----+====+ */
static bool is_border(const char *content, char corner)
{
    return strchr(content, corner) && strpbrk(content, "-=") &&
           !content[strspn(content, "|+-=: \t")];
}

static bool starts_grid(const struct strings *lines, size_t at)
{
    const char *content = md_content(lines->items[at]);
    return *content == '+' && is_border(content, '+') && *md_content(lines->items[at + 1]) == '|';
}

bool md_starts_table(const struct strings *lines, size_t at)
{
    if (at + 1 >= lines->count)
        return false;
    const char *next = md_content(lines->items[at + 1]);
    return starts_grid(lines, at) ||
           (*next && strchr("|-:", *next) && is_border(next, '|') && strchr(lines->items[at], '|'));
}

/* The cells of a row with their padding. A bar in code or after a backslash divides nothing. */
static struct strings cells_of(struct md *md, const char *line)
{
    struct strings cells = {0};
    const char *at = md_content(line);
    for (at += *at == '|'; *md_content(at); at += *at == '|') {
        struct buf cell = {.arena = md->arena};
        for (const char *code_end = at;
             *at && (*at != '|' || at < code_end || cells.count + 1 == COLUMN_LIMIT); at++) {
            if (*at == '`' && at >= code_end)
                code_end = md_skip_code(md, at);
            at += at[0] == '\\' && at[1] == '|';
            buf_putc(&cell, *at);
        }
        strings_add(md->arena, &cells, buf_text(&cell));
    }
    return cells;
}

static void add_row(struct md *md, struct doc *table, const struct strings *cells)
{
    struct doc *row = doc_add(md->arena, table, DOC_ROW);
    VEC_EACH (cell, cells)
        md_inlines(md, *cell, doc_add(md->arena, row, DOC_PARAGRAPH));
}

/* A grid's row runs from border to border. Pandoc cuts a word that is wider than its column, so a
 * lone word that fills the column goes on in the next line. */
static size_t read_grid_row(struct md *md, const struct strings *lines, size_t at,
                            struct doc *table)
{
    VEC(struct buf) texts = {0};
    bool is_cut[COLUMN_LIMIT] = {0};
    for (; at < lines->count && *md_content(lines->items[at]) == '|'; at++) {
        const struct strings cells = cells_of(md, lines->items[at]);
        for (size_t i = 0; i < cells.count; i++) {
            if (i == texts.count)
                VEC_ADD(md->arena, &texts)->arena = md->arena;
            const char *text = str_trim(md->arena, cells.items[i]);
            const size_t width = strlen(cells.items[i]) - 2;
            const bool is_word = *text && !strchr(text, ' ');
            if (is_word && texts.items[i].length && (is_cut[i] || strlen(text) == width) &&
                texts.items[i].length < LONGEST_WORD && !strchr(buf_text(&texts.items[i]), ' '))
                buf_puts(&texts.items[i], text);
            else
                md_join(&texts.items[i], text);
            is_cut[i] = is_word && strlen(text) == width;
        }
    }
    struct strings cells = {0};
    VEC_EACH (text, &texts)
        strings_add(md->arena, &cells, buf_text(text));
    if (cells.count)
        add_row(md, table, &cells);
    return at;
}

/* Without a border under each row, as MySQL and many people draw a table, each line is a row. */
static bool has_line_rows(const struct strings *lines, size_t at)
{
    size_t borders = 0;
    for (; at < lines->count && *md_content(lines->items[at]) &&
           strchr("+|", *md_content(lines->items[at]));
         at++) {
        const char *content = md_content(lines->items[at]);
        borders += *content == '+';
        if (borders > 3 || (*content == '|' && *md_content(content + 1) == '|'))
            return false;
    }
    return true;
}

size_t md_table(struct md *md, const struct strings *lines, size_t at, struct doc *parent)
{
    struct doc *table = doc_add(md->arena, parent, DOC_TABLE);
    const bool is_grid = starts_grid(lines, at) && !has_line_rows(lines, at);
    const size_t first = at;
    while (at < lines->count) {
        const char *content = md_content(lines->items[at]);
        if (is_border(content, '+') || (at == first + 1 && is_border(content, '|'))) {
            at++;
        } else if (is_grid && *content == '|') {
            at = read_grid_row(md, lines, at, table);
        } else if (!is_grid && strchr(content, '|') && *content != *MD_OPEN) {
            const struct strings cells = cells_of(md, content);
            add_row(md, table, &cells);
            at++;
        } else {
            break;
        }
    }
    size_t columns = 0;
    VEC_EACH (row, &table->children)
        columns = (*row)->children.count > columns ? (*row)->children.count : columns;
    VEC_EACH (row, &table->children)
        for (; (*row)->children.count < columns && md->wasted < MD_PATIENCE;
             md->wasted += sizeof **row)
            doc_add(md->arena, *row, DOC_PARAGRAPH);
    parent->children.count -= !columns;
    return at > first ? at : first + 1;
}
