/* HTML rewritten where libxml2 would lose some of its text. */
#ifndef HPCHELP_IMPORT_HTML_MEND_H
#define HPCHELP_IMPORT_HTML_MEND_H

#include "base/arena.h"

/* Spells out the entities of HTML 5, and escapes each <placeholder> in code. */
const char *html_mend(struct arena *arena, const char *text);

#endif
