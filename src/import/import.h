/* A centre's existing documentation, read into pages. */
#ifndef HPCHELP_IMPORT_IMPORT_H
#define HPCHELP_IMPORT_IMPORT_H

#include "base/error.h"
#include "base/str.h"
#include "model/page.h"

enum {
    IMPORT_FILE_LIMIT = 8 * 1024 * 1024, /* bytes of a file, and of all that one page includes */
    IMPORT_MARK_LIMIT = 400000,       /* lines and signs of markup in one page, with its includes */
    IMPORT_FILE_COUNT_LIMIT = 200000, /* names looked at in one source */
    IMPORT_FOLDER_DEPTH_LIMIT = 64,
    IMPORT_INCLUDE_DEPTH_LIMIT = 16,
    IMPORT_INCLUDE_COUNT_LIMIT = 2000, /* in one page */
};

enum url_style {
    URLS_USUAL,   /* as the generator or its configuration has it */
    URLS_FOLDERS, /* a/b/ */
    URLS_FILES,   /* a/b.html */
    URLS_SOURCES, /* a/b.md */
};

/* One `--docs`, or one item of `docs:` in site.yaml. */
struct import_source {
    const char *location; /* a folder, a file or an address */
    const char *lang;
    const char *url; /* where `location` is published; may be NULL */
    enum url_style url_style;
};

/* Initialise with {.arena = arena}. One import may read several sources. */
struct import {
    struct arena *arena;
    struct site_pages pages;
    struct strings warnings; /* "path: cause", printable */
    struct strings faults;   /* those of them about a file that is missing or cannot be read */
    size_t unreadable;       /* files that should have been pages; each has a warning */
    size_t left_out;         /* drafts, partials and files without text */
};

/* Adds the pages of `source`. A file that cannot be read is only a warning; it fails if the source
 * is missing or gives no page. */
int import_read(struct import *import, const struct import_source *source, struct error *error);
bool import_is_address(const char *location);

void import_warn(struct import *import, const char *path, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* Notes that the last warning is a fault of the documentation. */
void import_blame(struct import *import);
/* Warns that the file at `path` gives no page, and counts it. */
void import_skip(struct import *import, const char *path, const char *cause);

#endif
