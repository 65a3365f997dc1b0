/* How much each page and section is about each answer, judged by the answer's vocabulary in the
 * page's language. A question in any language reaches the pages through its answers. No I/O. */
#ifndef HPCHELP_KB_PAGE_BRIDGE_H
#define HPCHELP_KB_PAGE_BRIDGE_H

#include "kb/corpus.h"
#include "kb/page_terms.h"

/* The term that stands for the answer. No text gives it. */
const char *page_bridge_term(struct arena *arena, const char *id);
/* Adds that term for each answer. */
void page_bridge_add(struct page_terms *terms, const struct corpus *answers);

#endif
