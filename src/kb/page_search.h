/* From a question to the sections of the centre's pages that fit it. */
#ifndef HPCHELP_KB_PAGE_SEARCH_H
#define HPCHELP_KB_PAGE_SEARCH_H

#include "kb/search.h"

/* How well the best page fits, weakest first. */
enum page_fit {
    PAGE_FIT_NONE,
    PAGE_FIT_POSSIBLE, /* worth offering even if no answer is */
    PAGE_FIT_GOOD,     /* worth showing */
    PAGE_FIT_LOCAL,    /* it is about what the question names, and the answers are not */
};

struct page_matches {
    enum page_fit fit;
    VEC(size_t) sections; /* best first, each from another page; weak ones too */
};

/* `answers` is what search_question gave for `question`. Of a page and its translations, the one
 * in `lang` is preferred. */
struct page_matches page_search(struct db *db, const char *question, const char *lang,
                                const struct matches *answers, size_t limit);

#endif
