/* What the files that turn elements into a tree share. */
#ifndef HPCHELP_IMPORT_HTML_READER_H
#define HPCHELP_IMPORT_HTML_READER_H

#include "import/html.h"

struct html_reader {
    struct draft *draft;
    struct arena *arena;
    struct flow *flow;
    int depth;
    bool is_in_cell;
    const char *anchor;   /* an id that the next heading takes if it has none */
    struct elements tabs; /* the names of the tabs whose panels are still to come */
};

/* Adds the content of `element` to the flow. */
void html_read_children(struct html_reader *reader, const struct element *element);
/* Reads the content of `element` as blocks of `parent`. */
void html_read_blocks(struct html_reader *reader, const struct element *element,
                      struct doc *parent);
/* Its text on one line; "" for NULL. */
const char *html_read_text(struct html_reader *reader, const struct element *element);

void html_read_table(struct html_reader *reader, const struct element *table);
void html_read_code(struct html_reader *reader, const struct element *pre);
/* The text of a piece of code, with its line ends. */
const char *html_code_text(struct arena *arena, const struct element *element);

#endif
