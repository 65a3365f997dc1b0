/* Built HTML, and the HTML inside other dialects. */
#ifndef HPCHELP_IMPORT_HTML_H
#define HPCHELP_IMPORT_HTML_H

#include "import/dialect.h"
#include "import/flow.h"
#include "import/html_element.h"

/* A whole page, of which only the content is taken. */
void html_import(struct draft *draft, const char *text);
/* The same for a page that is parsed already. It takes elements out of `document`. */
void html_import_document(struct draft *draft, struct element *document);
/* Whether the page at `path` is one that a generator adds: an index, search, "not found". */
bool html_is_generated(struct arena *arena, const char *path);
/* Where a page sends the browser at once, or NULL. */
const char *html_redirect(struct arena *arena, const struct element *document);

/* Adds the blocks of a piece of HTML to `parent`, which is nested `depth` deep. Relative links are
 * resolved against the draft's `url`, or lose their address if it has none. */
void html_read(struct draft *draft, struct doc *parent, int depth, const char *text);
/* Adds the content of `element` to `flow`. */
void html_read_element(struct draft *draft, struct flow *flow, int depth,
                       const struct element *element);

#endif
