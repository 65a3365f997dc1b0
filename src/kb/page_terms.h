/* How much each term says for each page and section: BM25, with no I/O. */
#ifndef HPCHELP_KB_PAGE_TERMS_H
#define HPCHELP_KB_PAGE_TERMS_H

#include "base/map.h"
#include "base/str.h"
#include "model/page.h"

/* A unit is a section or a whole page. Sections have their stored numbers, and pages follow. */
struct unit_weight {
    uint32_t unit;
    float weight;
};

struct unit_weights {
    struct unit_weight *items; /* in order of unit */
    size_t count;
};

struct page_terms {
    struct map terms; /* from each term to its struct unit_weights */
    size_t sections;
    size_t units;
    struct strings languages;
    size_t *language_of; /* by unit, an index into `languages` */
};

/* Each language has statistics of its own. */
struct page_terms page_terms_of(struct arena *arena, const struct site_pages *pages);

#endif
