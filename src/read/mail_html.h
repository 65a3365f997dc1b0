/* The text of an HTML mail. */
#ifndef HPCHELP_READ_MAIL_HTML_H
#define HPCHELP_READ_MAIL_HTML_H

#include "base/arena.h"

/* As a mail program would write it in plain text: a line for each block, and "> " before what a
 * <blockquote> holds. */
const char *mail_html_text(struct arena *arena, const char *html);

#endif
