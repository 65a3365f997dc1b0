/* What surrounds every page. Each link is relative and names its file, so the copy works under any
 * path, without directory indexes, and from disk. */
#ifndef HPCHELP_EXPORT_FRAME_H
#define HPCHELP_EXPORT_FRAME_H

#include "export/edition.h"

#define FRAME_ASSETS "hpchelp.assets" /* no id holds a dot */

struct frame {
    const struct edition *edition;
    const char *path;  /* under the language's folder: "index.html", "job-pending/index.html" */
    const char *title; /* NULL on the home page, which has the search box in its body */
    struct buf body;
};

/* The whole page. */
const char *frame_page(struct frame *frame);
/* A page with no header. `root` leads to the copy's top; `head` and `body` are HTML. */
const char *frame_bare_page(const struct edition *edition, const char *root, const char *title,
                            const char *head, const char *body);
/* As HTML: */
const char *frame_search(const struct frame *frame);
const char *frame_say(const struct edition *edition, const struct phrase *phrase);
/* "Help at LABIC", as plain text. */
const char *frame_site_title(const struct edition *edition);
/* A language's name for itself. */
const char *frame_language_name(const char *lang);

#endif
