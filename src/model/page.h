/* A centre's existing documentation, as it is imported: pages cut into sections. */
#ifndef HPCHELP_MODEL_PAGE_H
#define HPCHELP_MODEL_PAGE_H

#include "model/doc.h"

/* What stands under one heading, up to the next heading of any level. */
struct section {
    const char *title;  /* NULL for what stands before the first heading */
    const char *anchor; /* without the `#`; NULL if the published page has none for it */
    int level;          /* 0 before the first heading; deeper sections that follow belong to it */
    struct doc *body;   /* a DOC_GROUP without variants, in which {{braces}} are plain text */
};

struct site_page {
    const char *path; /* relative to the documentation folder */
    const char *title;
    const char *lang;
    const char *url; /* NULL if it is not published */
    VEC(struct section) sections;
};

struct site_pages {
    struct site_page *items;
    size_t count;
};

#endif
