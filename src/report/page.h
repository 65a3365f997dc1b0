/* Lines laid out for a terminal: margins, wrapping, commands and tables. */
#ifndef HPCHELP_REPORT_PAGE_H
#define HPCHELP_REPORT_PAGE_H

#include "text/line.h"

struct page {
    struct buf out;
    size_t width;
    bool colour;
    size_t indent;
    struct line marker; /* stands in the margin of the next line: a bullet, a number, a sign */
    bool wants_gap;
};

struct table {
    VEC(struct lines) rows; /* of cells, the header first */
};

struct page page_new(struct arena *arena, size_t width, bool colour);
/* One empty line before whatever comes next, unless that is the first thing. */
void page_gap(struct page *page);
/* Starts an item: `marker` and a space, with the following lines hanging under its text.
 * Gives the indent to restore afterwards. */
size_t page_hang(struct page *page, enum style style, const char *marker);
void page_paragraph(struct page *page, const struct line *line);
/* One line at `column`, never wrapped, so that it can be pasted. */
void page_verbatim(struct page *page, size_t column, enum style style, const char *text);
/* The same, but tabs stay tabs. */
void page_code(struct page *page, size_t column, enum style style, const char *text);
/* Within 80 columns: cells wrap, and if that is not enough each row becomes a list. */
void page_table(struct page *page, const struct table *table);

#endif
