/* An answer's text on a page, with the reader's variants and facts. */
#ifndef HPCHELP_REPORT_DOCUMENT_H
#define HPCHELP_REPORT_DOCUMENT_H

#include "model/answer.h"
#include "report/facts.h"
#include "report/page.h"

/* The site's note, then the text; not the title. */
void document_print(struct page *page, const struct facts *facts, const struct answer *answer);
void document_print_blocks(struct page *page, const struct facts *facts, const struct doc *parent);
/* Adds "(in English)" or the like, unless `lang` is the reader's. */
void document_mark_language(struct line *label, const struct catalog *catalog, const char *lang);
/* What stands above the answer's note or text: whose it is, and its language if that is not the
 * reader's. May be empty. */
struct line document_label(const struct facts *facts, const struct answer *answer,
                           const struct text *text);
/* A text that is no answer's. */
void document_print_doc(struct page *page, const struct facts *facts, const struct doc *doc);
/* The answer's permanent address, or NULL if the site has none. */
const char *document_url(const struct facts *facts, const struct answer *answer);

#endif
