/* How a documentation folder is published: by which generator, where, and with which pages. */
#ifndef HPCHELP_IMPORT_LAYOUT_H
#define HPCHELP_IMPORT_LAYOUT_H

#include "import/anchor.h"
#include "import/import.h"

struct layout {
    struct arena *arena;
    const char *folder; /* the real path of the documentation folder; nothing outside is read */
    const char *url;    /* of that folder, ending in a slash; NULL if unknown */
    enum generator generator;
    bool has_folder_urls; /* a/b/ rather than a/b.html */
    struct map memory;    /* for what a dialect learns of the whole site, under a key of its own */
};

/* Looks for the configuration of the site that the real path `folder` belongs to. */
void layout_find(struct import *import, const struct import_source *source, const char *folder,
                 struct layout *layout);
/* The address of the page at `path`, or NULL. `slug` may be NULL. */
const char *layout_url(const struct layout *layout, enum generator generator, const char *path,
                       const char *slug);

#endif
