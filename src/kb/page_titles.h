/* Terms for what pages and sections are called. No text gives them. No I/O. */
#ifndef HPCHELP_KB_PAGE_TITLES_H
#define HPCHELP_KB_PAGE_TITLES_H

#include "kb/page_terms.h"
#include "text/terms.h"

enum { PAGE_SHORTEST_NAME = 3 }; /* bytes */

/* What names a page: its title and the name of its file. */
const char *page_titles_names(struct arena *arena, const char *title, const char *path);
/* The term of the pages that have this word in their names. */
const char *page_titles_name_term(struct arena *arena, const struct word *word);
/* The term of the sections whose heading is just these words. */
const char *page_titles_heading_term(struct arena *arena, const struct words *words);
/* Adds both kinds. */
void page_titles_add(struct page_terms *terms, const struct site_pages *pages);

#endif
