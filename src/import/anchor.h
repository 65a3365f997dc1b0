/* The ids that site generators give to headings. */
#ifndef HPCHELP_IMPORT_ANCHOR_H
#define HPCHELP_IMPORT_ANCHOR_H

#include "base/map.h"

#include <stdbool.h>

enum generator {
    GENERATOR_UNKNOWN, /* anchors as on GitHub */
    GENERATOR_NONE,    /* the file is published as it is, and has only explicit ids */
    GENERATOR_MKDOCS,  /* also Zensical */
    GENERATOR_SPHINX,  /* also MyST and Jupyter Book */
    GENERATOR_MDBOOK,
    GENERATOR_DOCUSAURUS,
    GENERATOR_HUGO,
    GENERATOR_QUARTO,
};

/* The id for a heading with this plain text, without regard to repeats. It may be empty. */
const char *anchor_slug(struct arena *arena, enum generator generator, const char *title);

/* The ids of one page. Initialise with {.taken.arena = arena, .generator = ...}. */
struct anchors {
    struct map taken;
    enum generator generator;
    bool keeps_unicode; /* MkDocs with the slugify of PyMdown */
};

void anchors_reserve(struct anchors *anchors, const char *id);
/* The id of the page's next heading, numbered if it repeats. NULL if it gets none. */
const char *anchors_next(struct anchors *anchors, const char *title);

#endif
