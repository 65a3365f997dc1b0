#include "report/page.h"

#include "text/unicode.h"

#include <string.h>

enum { MIN_TEXT_WIDTH = 20, TABLE_WIDTH = 80, GUTTER = 2, MIN_PROSE_COLUMN = 12 };

struct page page_new(struct arena *arena, size_t width, bool colour)
{
    return (struct page){
        .out.arena = arena, .width = width, .colour = colour, .marker = line_new(arena)};
}

void page_gap(struct page *page)
{
    page->wants_gap = page->out.length > 0;
}

size_t page_hang(struct page *page, enum style style, const char *marker)
{
    const size_t before = page->indent;
    line_add(&page->marker, style, marker);
    line_add(&page->marker, STYLE_PLAIN, " ");
    page->indent += unicode_width(marker) + 1;
    return before;
}

static void print_line(struct page *page, size_t column, const struct line *line)
{
    if (page->wants_gap)
        buf_putc(&page->out, '\n');
    page->wants_gap = false;
    const size_t marker_width = line_width(&page->marker);
    if (marker_width) {
        buf_repeat(&page->out, " ", page->indent - marker_width);
        line_print(&page->marker, page->colour, &page->out);
        page->marker = line_new(page->out.arena);
        if (column == page->indent)
            column = 0;
        else
            buf_putc(&page->out, '\n');
    }
    buf_repeat(&page->out, " ", line->text.length ? column : 0);
    line_print(line, page->colour, &page->out);
    buf_putc(&page->out, '\n');
}

static size_t room_within(const struct page *page, size_t width)
{
    return width > page->indent + MIN_TEXT_WIDTH ? width - page->indent : MIN_TEXT_WIDTH;
}

void page_paragraph(struct page *page, const struct line *line)
{
    const struct lines lines = line_wrap(line, room_within(page, page->width));
    VEC_EACH (wrapped, &lines)
        print_line(page, page->indent, wrapped);
}

void page_verbatim(struct page *page, size_t column, enum style style, const char *text)
{
    const struct line line = line_of(page->out.arena, style, text);
    print_line(page, column, &line);
}

void page_code(struct page *page, size_t column, enum style style, const char *text)
{
    struct line line = line_new(page->out.arena);
    for (const char *tab; (tab = strchr(text, '\t')); text = tab + 1) {
        line_add(&line, style, arena_copy(page->out.arena, text, (size_t)(tab - text)));
        buf_putc(&line.text, '\t');
    }
    line_add(&line, style, text);
    print_line(page, column, &line);
}

/* The widest line that the column's cells give when they are wrapped to `width`. */
static size_t column_width(const struct table *table, size_t column, size_t width)
{
    size_t widest = 0;
    VEC_EACH (row, &table->rows) {
        const struct lines lines =
            column < row->count ? line_wrap(&row->items[column], width) : (struct lines){0};
        VEC_EACH (line, &lines)
            widest = line_width(line) > widest ? line_width(line) : widest;
    }
    return widest;
}

/* Narrows the widest columns until the table fits. False if words are too long for that. */
static bool fit_columns(struct arena *arena, const struct table *table, size_t *widths, size_t room)
{
    const size_t count = table->rows.items[0].count;
    size_t *least = arena_array(arena, count, sizeof *least);
    size_t total = GUTTER * (count - 1);
    for (size_t i = 0; i < count; i++)
        total += widths[i] = column_width(table, i, SIZE_MAX);
    for (size_t i = 0; i < count && total > room; i++)
        least[i] = column_width(table, i, count > 3 ? MIN_PROSE_COLUMN / 2 : MIN_PROSE_COLUMN);
    for (; total > room; total--) {
        size_t widest = count;
        for (size_t i = 0; i < count; i++)
            if (widths[i] > least[i] && (widest == count || widths[i] > widths[widest]))
                widest = i;
        if (widest == count)
            return false;
        widths[widest]--;
    }
    /* What one column does not fill once it is wrapped goes to the next. */
    for (size_t i = 0, spare = 0; i < count; i++) {
        const size_t allowed = widths[i] + spare;
        widths[i] = column_width(table, i, allowed);
        spare = allowed > widths[i] ? allowed - widths[i] : 0;
    }
    return true;
}

static void print_row(struct page *page, const struct lines *row, const size_t *widths,
                      size_t count)
{
    struct arena *arena = page->out.arena;
    struct lines *cells = arena_array(arena, count, sizeof *cells);
    size_t height = 0;
    for (size_t i = 0; i < count && i < row->count; i++) {
        cells[i] = line_wrap(&row->items[i], widths[i]);
        height = cells[i].count > height ? cells[i].count : height;
    }
    for (size_t level = 0; level < height; level++) {
        struct line line = line_new(arena);
        for (size_t i = 0, start = 0; i < count; start += widths[i++] + GUTTER) {
            if (level >= cells[i].count || !cells[i].items[level].text.length)
                continue;
            for (size_t at = line_width(&line); at < start; at++)
                line_add(&line, STYLE_PLAIN, " ");
            line_append(&line, &cells[i].items[level]);
        }
        print_line(page, page->indent, &line);
    }
}

/* The first cell, and under it the others, labelled if there are several. */
static void print_record(struct page *page, const struct lines *header, const struct lines *row)
{
    struct line rest = line_new(page->out.arena);
    for (size_t i = 1; i < row->count && i < header->count; i++) {
        if (!row->items[i].text.length)
            continue;
        line_add(&rest, STYLE_FAINT, rest.text.length ? "; " : "");
        if (header->count > 2) {
            line_add(&rest, STYLE_FAINT, line_text(&header->items[i]));
            line_add(&rest, STYLE_FAINT, ": ");
        }
        line_append(&rest, &row->items[i]);
    }
    if (row->count)
        page_paragraph(page, &row->items[0]);
    page->indent += GUTTER;
    if (rest.text.length)
        page_paragraph(page, &rest);
    page->indent -= GUTTER;
}

void page_table(struct page *page, const struct table *table)
{
    if (!table->rows.count || !table->rows.items[0].count)
        return;
    struct arena *arena = page->out.arena;
    const size_t count = table->rows.items[0].count;
    size_t *widths = arena_array(arena, count, sizeof *widths);
    if (!fit_columns(arena, table, widths,
                     room_within(page, page->width < TABLE_WIDTH ? page->width : TABLE_WIDTH))) {
        for (size_t r = 1; r < table->rows.count; r++)
            print_record(page, &table->rows.items[0], &table->rows.items[r]);
        return;
    }
    VEC_EACH (row, &table->rows) {
        print_row(page, row, widths, count);
        if (row != table->rows.items)
            continue;
        struct buf rule = {.arena = arena};
        for (size_t i = 0; i < count; i++) {
            buf_repeat(&rule, " ", i ? GUTTER : 0);
            buf_repeat(&rule, "-", widths[i]);
        }
        page_verbatim(page, page->indent, STYLE_FAINT, buf_text(&rule));
    }
}
