/* How far the best page for a question can be trusted. */
#ifndef HPCHELP_KB_PAGE_FIT_H
#define HPCHELP_KB_PAGE_FIT_H

#include "kb/page_search.h"
#include "model/excerpt.h"

/* Weakest first. */
enum page_fit {
    PAGE_FIT_NONE,
    PAGE_FIT_POSSIBLE, /* worth offering */
    PAGE_FIT_GOOD,     /* worth showing */
    PAGE_FIT_LOCAL,    /* it is about something that the question names and the answers are not */
};

/* `best` is the excerpt of the first of `pages`. */
enum page_fit page_fit_of(struct db *db, const char *question, const struct matches *answers,
                          const struct page_matches *pages, const struct excerpt *best);

#endif
