/* The four kinds of table: grid, simple, csv-table and list-table. */
#include "import/cells.h"
#include "import/rst_reader.h"
#include "import/tree.h"
#include "text/unicode.h"

#include <string.h>

/* The columns of the terminal at which a table's own columns start. */
struct edges {
    size_t at[CELLS_MAX_COLUMNS + 1];
    size_t count;
};

static const char *at_column(const char *line, size_t column)
{
    for (size_t width = 0; *line;) {
        const char *next = line;
        width += unicode_char_width(unicode_next(&next));
        if (width > column)
            break;
        line = next;
    }
    return line;
}

static struct doc *read_cell(struct rst_reader *reader, const char *text)
{
    const struct strings lines = rst_lines(reader->arena, text);
    const struct strings block = rst_dedent(reader->arena, &lines, 0, lines.count);
    struct doc *cell = doc_add(reader->arena, NULL, DOC_GROUP);
    text = str_trim(reader->arena, text);
    if (*text && strlen(text) <= 3 && rst_is_rule(text) && !str_eq(text, "..") && *text != '\\')
        tree_leaf(reader->arena, doc_add(reader->arena, cell, DOC_PARAGRAPH), DOC_TEXT, text);
    else
        rst_read_blocks(reader, &block, cell);
    return cell;
}

/* The cell in lines `top` to before `bottom`, from column `left` to before `right`. */
static struct doc *read_area(struct rst_reader *reader, const struct strings *lines, size_t top,
                             size_t bottom, size_t left, size_t right)
{
    struct buf text = {.arena = reader->arena};
    for (; top < bottom; top++) {
        const char *start = at_column(lines->items[top], left);
        buf_add(&text, start, (size_t)(at_column(lines->items[top], right) - start));
        buf_putc(&text, '\n');
    }
    return read_cell(reader, buf_text(&text));
}

static bool is_ruled(const char *line, size_t edge)
{
    const char *at = at_column(line, edge);
    return at[0] == '+' && (at[1] == '-' || at[1] == '=');
}

static struct edges grid_edges(const struct strings *grid)
{
    struct edges edges = {0};
    for (size_t column = 0; grid->items[0][column] && edges.count < COUNT_OF(edges.at); column++) {
        bool is_edge = false;
        for (size_t i = 0; i < grid->count && !is_edge; i++)
            is_edge = *grid->items[i] == '+' && strnlen(grid->items[i], column + 1) > column &&
                      str_after(grid->items[i] + column - (column > 0), column == 0 ? "+"
                                                                        : grid->items[i][1] == '='
                                                                            ? "=+"
                                                                            : "-+");
        if (is_edge)
            edges.at[edges.count++] = column;
    }
    return edges;
}

static void read_grid(struct rst_reader *reader, const struct strings *grid, struct cells *cells)
{
    const struct edges edges = grid_edges(grid);
    VEC(size_t) rules = {0}; /* the lines that part rows */
    for (size_t i = 0; i < grid->count; i++) {
        bool is_rule = false;
        for (size_t e = 0; e < edges.count && !is_rule; e++)
            is_rule = is_ruled(grid->items[i], edges.at[e]);
        if (str_after(grid->items[i], "+=") && i + 1 < grid->count)
            cells->header_rows = rules.count;
        if (is_rule)
            *VEC_ADD(reader->arena, &rules) = i;
    }
    for (size_t row = 0; row + 1 < rules.count; row++) {
        const size_t top = rules.items[row];
        for (size_t left = 0, right = 1; left + 1 < edges.count; left = right++) {
            while (right + 1 < edges.count &&
                   *at_column(grid->items[top + 1], edges.at[right]) != '|')
                right++;
            if (!is_ruled(grid->items[top], edges.at[left]))
                continue; /* a cell from above goes on here */
            size_t end = row + 1;
            while (end + 1 < rules.count &&
                   !is_ruled(grid->items[rules.items[end]], edges.at[left]))
                end++;
            cells_add(cells, row, end - row, right - left,
                      read_area(reader, grid, top + 1, rules.items[end], edges.at[left] + 1,
                                edges.at[right]));
        }
    }
}

static bool is_border(const char *line, const char *signs)
{
    return *line == *signs && !line[strspn(line, signs)];
}

static void read_simple(struct rst_reader *reader, const struct strings *lines, size_t *at,
                        struct cells *cells)
{
    struct edges edges = {0};
    const char *border = lines->items[(*at)++];
    for (size_t i = 0; border[i] && edges.count < CELLS_MAX_COLUMNS; i++)
        if (border[i] == '=' && (i == 0 || border[i - 1] == ' '))
            edges.at[edges.count++] = i;
    edges.at[edges.count] = SIZE_MAX;
    for (size_t row = 0; (*at = rst_skip_blank(lines, *at)) < lines->count;) {
        const size_t top = (*at)++;
        if (is_border(lines->items[top], "= ")) {
            if (!*rst_line(lines, *at) || cells->header_rows)
                return;
            cells->header_rows = row;
        } else if (!is_border(lines->items[top], "- ") || !strstr(lines->items[top], "--")) {
            while (*at < lines->count &&
                   (!*lines->items[*at] || rst_indent(lines->items[*at]) >= edges.at[1]))
                ++*at;
            for (size_t e = 0; e < edges.count; e++)
                cells_add(cells, row, 1, 1,
                          read_area(reader, lines, top, *at, edges.at[e], edges.at[e + 1]));
            row++;
        }
    }
}

bool rst_read_table(struct rst_reader *reader, const struct strings *lines, size_t *at,
                    struct doc *parent)
{
    struct cells cells = {.arena = reader->arena};
    const char *line = lines->items[*at];
    if (is_border(line, "+-") && line[1] == '-' && *rst_line(lines, *at + 1) == '|') {
        struct strings grid = {lines->items + *at, 0};
        while (strspn(rst_line(lines, *at), "+|"))
            ++*at, grid.count++;
        read_grid(reader, &grid, &cells);
    } else if (is_border(line, "= ") && strchr(line, ' ') && *rst_line(lines, *at + 1)) {
        read_simple(reader, lines, at, &cells);
    } else {
        return false;
    }
    cells_finish(&cells, parent);
    return true;
}

static size_t header_rows_of(const struct rst_directive *directive)
{
    const char *given = rst_option(directive, "header-rows");
    int64_t count = 0;
    return given && str_to_number(given, &count) && count < INT32_MAX ? (size_t)count : 0;
}

/* Reads one field, and leaves *cursor at the delimiter or the end of the row. */
static const char *take_field(struct arena *arena, const char **cursor, char delimiter)
{
    struct buf field = {.arena = arena};
    const char *at = *cursor;
    at += delimiter == ' ' ? 0 : rst_indent(at);
    if (*at == '"' && strchr(at + 1, '"')) {
        for (at++; *at && (*at != '"' || at[1] == '"'); at += *at == '"' ? 2 : 1)
            buf_putc(&field, *at);
        at += *at == '"';
    }
    for (; *at && *at != delimiter && *at != '\n'; at++)
        buf_putc(&field, *at);
    *cursor = at;
    return buf_text(&field);
}

static void read_csv(struct rst_reader *reader, const char *text, char delimiter,
                     struct cells *cells)
{
    while (*(text += strspn(text, "\n"))) {
        const size_t row = cells->rows.count;
        for (bool has_more = true; has_more; text += has_more) {
            cells_add(cells, row, 1, 1,
                      read_cell(reader, take_field(reader->arena, &text, delimiter)));
            has_more = *text == delimiter;
        }
    }
}

void rst_read_csv_table(struct rst_reader *reader, const struct rst_directive *directive,
                        struct doc *parent)
{
    struct cells cells = {.arena = reader->arena};
    const char *given = rst_option(directive, "delim");
    const char *header = rst_option(directive, "header");
    const char *file = rst_option(directive, "file");
    const char *delimiter = str_empty(given)         ? ","
                            : str_eq(given, "tab")   ? "\t"
                            : str_eq(given, "space") ? " "
                                                     : given;
    if (header)
        read_csv(reader, header, *(strchr(header, *delimiter) ? delimiter : ","), &cells);
    cells.header_rows = cells.rows.count + header_rows_of(directive);
    const char *text = file ? draft_include(reader->draft, file) : NULL;
    read_csv(reader, text ? text : strings_join(reader->arena, &directive->content, "\n"),
             *delimiter, &cells);
    if (text)
        draft_include_end(reader->draft);
    tree_label(reader->arena, parent, rst_plain(reader, directive->argument));
    cells_finish(&cells, parent);
}

void rst_read_list_table(struct rst_reader *reader, const struct rst_directive *directive,
                         struct doc *parent)
{
    struct arena *arena = reader->arena;
    struct cells cells = {.arena = arena, .header_rows = header_rows_of(directive)};
    struct doc *content = doc_add(arena, NULL, DOC_GROUP);
    tree_label(arena, parent, rst_plain(reader, directive->argument));
    rst_read_blocks(reader, &directive->content, content);
    const struct doc *rows = content->children.count == 1 ? content->children.items[0] : content;
    bool is_table = rows->kind == DOC_BULLETS;
    for (size_t row = 0; is_table && row < rows->children.count; row++) {
        const struct doc *item = rows->children.items[row];
        is_table = item->children.count == 1 && item->children.items[0]->kind == DOC_BULLETS;
        for (size_t i = 0; is_table && i < item->children.items[0]->children.count; i++)
            cells_add(&cells, row, 1, 1, item->children.items[0]->children.items[i]);
    }
    if (is_table)
        cells_finish(&cells, parent);
    else
        *VEC_ADD(arena, &parent->children) = content;
}
