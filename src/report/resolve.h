/* A text as one reader sees it, still as a tree: variants chosen, facts and their tables filled in,
 * bare addresses made links. Markdown and HTML are written from such trees. */
#ifndef HPCHELP_REPORT_RESOLVE_H
#define HPCHELP_REPORT_RESOLVE_H

#include "model/answer.h"
#include "report/facts.h"

/* Appends to `group` what `block` is for this reader, which may be nothing or several blocks. */
void resolve_block(const struct facts *facts, const struct doc *block, struct doc *group);
/* Appends the site's note, then the text; not the title. */
void resolve_answer(const struct facts *facts, const struct answer *answer, struct doc *group);
/* Appends a node that holds `text`. */
struct doc *resolve_leaf(struct arena *arena, struct doc *parent, enum doc_kind kind,
                         const char *text);
/* Whether a link may be followed: http, https or mailto. Any other is shown as text. */
bool resolve_is_safe(const char *address);

#endif
