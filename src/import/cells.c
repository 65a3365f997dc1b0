#include "import/cells.h"

#include "import/flow.h"
#include "import/tree.h"

#include <string.h>

enum { LONGEST_REPEATED = 200 };

static struct doc **place(struct cells *cells, size_t row, size_t column)
{
    while (cells->rows.count <= row)
        (void)VEC_ADD(cells->arena, &cells->rows);
    struct cell_row *line = &cells->rows.items[row];
    while (line->count <= column)
        (void)VEC_ADD(cells->arena, line);
    return &line->items[column];
}

void cells_add(struct cells *cells, size_t row, size_t height, size_t width, struct doc *content)
{
    size_t column = 0;
    while (column < CELLS_MAX_COLUMNS && *place(cells, row, column))
        column++;
    if (column == CELLS_MAX_COLUMNS) {
        struct doc *last = *place(cells, row, column - 1);
        VEC_EACH (block, &content->children)
            *VEC_ADD(cells->arena, &last->children) = *block;
        return;
    }
    const bool is_repeated =
        (height > 1 || width > 1) && strlen(tree_text(cells->arena, content)) <= LONGEST_REPEATED;
    for (size_t down = 0; down < height; down++) {
        for (size_t right = 0; right < width && column + right < CELLS_MAX_COLUMNS; right++) {
            const bool holds_it = (!down && !right) ||
                                  (is_repeated && (!right || row < cells->header_rows || column));
            *place(cells, row + down, column + right) =
                holds_it ? content : doc_add(cells->arena, NULL, DOC_GROUP);
        }
    }
}

static bool has_script(const struct doc *doc)
{
    if (doc->kind == DOC_BLOCK && strchr(doc->text, '\n') != strrchr(doc->text, '\n'))
        return true;
    VEC_EACH (child, &doc->children)
        if (has_script(*child))
            return true;
    return false;
}

static void pour(struct flow *flow, const struct doc *doc)
{
    struct span span = {.kind = doc->kind, .address = doc->info};
    if (doc->kind > DOC_CODE)
        flow_open(flow, &span);
    flow_add(flow, doc->kind == DOC_TEXT ? DOC_TEXT : DOC_CODE, doc->text);
    const bool is_list = doc->kind == DOC_BULLETS || doc->kind == DOC_NUMBERED;
    VEC_EACH (child, &doc->children) {
        if (is_list && child > doc->children.items && flow->last != '.') {
            flow->gap = '\0';
            flow_add(flow, DOC_TEXT, "; ");
        }
        pour(flow, *child);
    }
    flow_close(flow, &span);
    if (doc->kind < DOC_TEXT)
        flow_break(flow);
}

static struct doc *cell_at(const struct cells *cells, size_t row, size_t column)
{
    const struct cell_row *line = &cells->rows.items[row];
    return column < line->count ? line->items[column] : NULL;
}

/* The cells of a column from row `first` to before `end`, on one line. */
static struct doc *line_of(const struct cells *cells, size_t first, size_t end, size_t column)
{
    struct flow flow = {.arena = cells->arena, .line = doc_add(cells->arena, NULL, DOC_PARAGRAPH)};
    for (size_t row = first; row < end && row < cells->rows.count; row++) {
        const struct doc *cell = cell_at(cells, row, column);
        if (cell && (row == first || cell != cell_at(cells, row - 1, column)))
            pour(&flow, cell);
    }
    return flow.line;
}

static void add_records(struct cells *cells, struct doc *parent)
{
    struct arena *arena = cells->arena;
    struct doc *list = doc_add(arena, parent, DOC_BULLETS);
    for (size_t row = cells->header_rows; row < cells->rows.count; row++) {
        struct doc *item = doc_add(arena, list, DOC_GROUP);
        for (size_t column = 0; column < cells->rows.items[row].count; column++) {
            struct doc *cell = cell_at(cells, row, column);
            if (!cell || !cell->children.count)
                continue;
            tree_label(arena, item,
                       tree_text(arena, line_of(cells, 0, cells->header_rows, column)));
            VEC_EACH (block, &cell->children)
                *VEC_ADD(arena, &item->children) = *block;
        }
    }
}

static void add_pairs(struct cells *cells, struct doc *parent)
{
    struct arena *arena = cells->arena;
    struct doc *list = doc_add(arena, parent, DOC_BULLETS);
    for (size_t row = 0; row < cells->rows.count; row++) {
        struct flow flow = {.arena = arena, .parent = doc_add(arena, list, DOC_GROUP)};
        const struct doc *value = line_of(cells, row, row + 1, 1);
        const struct doc *key = line_of(cells, row, row + 1, 0);
        VEC_EACH (part, &key->children)
            pour(&flow, *part);
        if (flow.last && value->children.count)
            flow_add(&flow, DOC_TEXT, flow.last == ':' ? " " : ": ");
        pour(&flow, value);
    }
}

void cells_finish(struct cells *cells, struct doc *parent)
{
    struct arena *arena = cells->arena;
    size_t columns = 0;
    bool has_scripts = false;
    VEC_EACH (row, &cells->rows) {
        columns = row->count > columns ? row->count : columns;
        VEC_EACH (cell, row)
            has_scripts |= *cell && has_script(*cell);
    }
    if (cells->header_rows >= cells->rows.count)
        cells->header_rows = 0;
    if (has_scripts) {
        add_records(cells, parent);
    } else if (columns && columns <= 2 && !cells->header_rows) {
        add_pairs(cells, parent);
    } else if (columns) {
        struct doc *table = doc_add(arena, parent, DOC_TABLE);
        size_t end = cells->header_rows ? cells->header_rows : 1;
        for (size_t first = 0; first < cells->rows.count; first = end++) {
            struct doc *row = doc_add(arena, table, DOC_ROW);
            for (size_t column = 0; column < columns; column++)
                *VEC_ADD(arena, &row->children) = line_of(cells, first, end, column);
        }
    }
}
