/* HTML from a resolved tree. No text of the tree can become markup. */
#ifndef HPCHELP_REPORT_HTML_H
#define HPCHELP_REPORT_HTML_H

#include "base/map.h"
#include "model/doc.h"

/* Printable, and safe both between tags and in a quoted attribute. */
const char *html_escape(struct arena *arena, const char *text);
/* The children of `group`. `links`, which may be NULL, maps a piece of inline code to the address
 * that it leads to. */
void html_blocks(struct buf *out, const struct doc *group, const struct map *links);

#endif
