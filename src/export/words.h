/* The data that the search in the browser reads: each word once, with the answers that use it and
 * how much. It comes from the documents alone, and web/rank.js describes its form. */
#ifndef HPCHELP_EXPORT_WORDS_H
#define HPCHELP_EXPORT_WORDS_H

#include "export/edition.h"

/* A script, because a page that is opened from disk may not fetch data. */
const char *words_script(const struct edition *edition);

#endif
