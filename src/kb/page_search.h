/* From a question to the sections of the centre's pages that fit it. */
#ifndef HPCHELP_KB_PAGE_SEARCH_H
#define HPCHELP_KB_PAGE_SEARCH_H

#include "kb/search.h"

struct page_matches {
    VEC(size_t) sections; /* best first, each from another page; weak ones too */
    double strength;      /* the first one's score for the question's length: 1 is a clear match */
    double lead;          /* the share of that which the second one lacks */
    size_t evidence;      /* the section that scored, of which the first may be a translation */
};

/* `answers` is what search_question gave for `question`. Of a page and its translations there is
 * one: that in `lang`, else that in English. */
struct page_matches page_search(struct db *db, const char *question, const char *lang,
                                const struct matches *answers, size_t limit);

#endif
