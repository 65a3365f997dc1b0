/* The pages of a web copy, each as a whole HTML file. */
#ifndef HPCHELP_EXPORT_PAGES_H
#define HPCHELP_EXPORT_PAGES_H

#include "export/edition.h"

/* LANG/index.html: the search box and the topics. */
const char *pages_home(const struct edition *edition);
/* LANG/ID/index.html */
const char *pages_answer(const struct edition *edition, const struct answer *answer);
/* LANG/findings.html, with an anchor for each code. */
const char *pages_findings(const struct edition *edition);

#endif
