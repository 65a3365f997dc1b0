/* A table whose cells hold blocks and may span, made into one that a terminal can show. */
#ifndef HPCHELP_IMPORT_CELLS_H
#define HPCHELP_IMPORT_CELLS_H

#include "model/doc.h"

enum { CELLS_MAX_COLUMNS = 64 };

struct cell_row {
    struct doc **items; /* groups; NULL where no cell is yet */
    size_t count;
};

/* Initialise with {.arena = arena}. */
struct cells {
    struct arena *arena;
    VEC(struct cell_row) rows;
    size_t header_rows;
};

/* Puts a group of blocks in the first free place of `row`. It covers `height` rows, in each of
 * which it is repeated, and `width` columns. Past the last column it joins the last cell. */
void cells_add(struct cells *cells, size_t row, size_t height, size_t width, struct doc *content);
/* Adds a table to `parent`; or a list, for rows with scripts and for pairs without a header. */
void cells_finish(struct cells *cells, struct doc *parent);

#endif
