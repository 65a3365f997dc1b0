/* A part of one of the centre's pages, as one reader gets it. */
#ifndef HPCHELP_MODEL_EXCERPT_H
#define HPCHELP_MODEL_EXCERPT_H

#include "model/page.h"

struct excerpt {
    const char *path;
    const char *page_title;
    const char *title; /* the section's, or else the page's */
    const char *lang;
    const char *url;              /* with the anchor; NULL if the page is not published */
    const char *name;             /* what `hpchelp show` takes to open it whole */
    VEC(struct section) sections; /* the section, then those that belong to it */
    bool is_partial;              /* more belong to it than were read */
    size_t start; /* the block of the first section from which a part of it is shown */
};

/* What the reader sees of the first excerpt. */
enum excerpt_role {
    EXCERPT_LISTED,  /* its title at most */
    EXCERPT_BESIDE,  /* its beginning, after the answer */
    EXCERPT_INSTEAD, /* a screen of it, and there may be no answer */
    EXCERPT_WHOLE,   /* all of it, and there is no answer */
};

struct excerpts {
    struct excerpt *items; /* best first, each from another page */
    size_t count;
    enum excerpt_role role;
    bool come_first; /* in a list: the first fits better than the answers do */
};

#endif
