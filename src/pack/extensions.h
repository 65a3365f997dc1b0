/* Rewrites the syntax that cmark lacks into syntax that it has, line for line. */
#ifndef HPCHELP_PACK_EXTENSIONS_H
#define HPCHELP_PACK_EXTENSIONS_H

#include "pack/source.h"

/* A ":::" line or a table row becomes an HTML comment that holds it, which cmark reads as a block
 * of its own, also inside a list item. An unclosed fence is reported. */
const char *extensions_hide(struct reader *reader, struct place start, const char *text);
/* The line that such a block holds, or NULL for other HTML. */
const char *extensions_reveal(struct arena *arena, const char *html);
/* The cells of a table row, or none for the row of dashes. */
struct strings extensions_cells(struct arena *arena, const char *row);

#endif
