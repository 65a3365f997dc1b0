/* What md_scan shares with its readers of HTML tags and of templates. */
#ifndef HPCHELP_IMPORT_MD_SCAN_H
#define HPCHELP_IMPORT_MD_SCAN_H

#include "import/md.h"

struct scan {
    struct md *md;
    struct buf out;
    const char *margin;  /* the indentation and quote marks of the line being read */
    bool is_one_line;    /* a heading, a row or a list item's first line: it cannot be split */
    struct strings open; /* the names of the wrappers that are open */
};

/* Whether the line being written holds only its margin so far. */
bool scan_starts_line(const struct scan *scan);
/* Opens a wrapper that `name` will close. `title` may be NULL. */
void scan_open(struct scan *scan, const char *name, const char *kind, const char *title);
/* Closes the innermost wrapper called `name`, and those inside it. False if there is none. */
bool scan_close(struct scan *scan, const char *name);
/* Adds the text from `start` to `end` as a fenced block. */
void scan_fence(struct scan *scan, const char *info, const char *start, const char *end);

/* These read what starts at a `<` or a `{`, and give what follows it; NULL if it is plain text. */
const char *scan_tag(struct scan *scan, const char *at);
const char *scan_template(struct scan *scan, const char *at);

#endif
