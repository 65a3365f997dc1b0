/* A dialect turns the text of one file into a tree. The rest is common to all: finding and decoding
 * the files, anchors, addresses, and cutting the tree into sections. */
#ifndef HPCHELP_IMPORT_DIALECT_H
#define HPCHELP_IMPORT_DIALECT_H

#include "import/import.h"
#include "import/layout.h"

/* A page on its way. */
struct draft {
    struct import *import;
    struct arena *arena;
    struct layout *layout; /* NULL for a page that is not in a folder */
    const char *path;      /* relative to the documentation folder, composed */
    const char *file;      /* the real path of the file, or of the include that is being read */
    const char *lang;
    struct doc *body; /* a DOC_GROUP for the dialect to fill */

    /* A dialect may set these. */
    const char *title;        /* else the first heading, the navigation or the file's name tell */
    const char *url;          /* else the layout tells */
    const char *slug;         /* the page's own choice of its address, for the layout */
    enum generator generator; /* whose anchors the headings have */
    bool is_left_out;         /* a draft, a redirect, a generated index */

    /* Private. */
    struct strings includers;
    size_t included_bytes;
    size_t include_count;
    size_t mark_count;
};

struct dialect {
    const char *extension;    /* in lower case, with its dot */
    enum generator generator; /* assumed where no configuration names one */
    /* `text` is composed UTF-8 with LF line ends. The tree may nest DOC_MAX_DEPTH deep. */
    void (*read)(struct draft *draft, const char *text);
};

/* The dialect of a file with this name, in whatever case, or NULL. */
const struct dialect *dialect_of(const char *name);

/* An empty draft; `layout` may be NULL. */
struct draft draft_new(struct import *import, struct layout *layout, const char *path,
                       const char *lang);
/* Warns about the file that is being read. */
void draft_warn(struct draft *draft, const char *format, ...) PRINTF_LIKE(2, 3);
/* Cuts the draft into sections and adds it to the import's pages, unless it is left out or empty.
 */
void draft_finish(struct draft *draft);

/* The clean text of the file that `target` names: relative to the file being read, or to the top of
 * the site if it starts with a slash or is not found there. NULL, after a warning, if it is
 * missing, outside the documentation folder (also through a link), already being read, or past a
 * limit. Otherwise it is the file being read until draft_include_end, which must follow. */
const char *draft_include(struct draft *draft, const char *target);
void draft_include_end(struct draft *draft);

#endif
