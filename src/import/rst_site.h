/* What the files of a Sphinx site define for one another. conf.py is read as text, never run. */
#ifndef HPCHELP_IMPORT_RST_SITE_H
#define HPCHELP_IMPORT_RST_SITE_H

#include "import/dialect.h"

enum rst_name_kind {
    RST_TARGET = '_', /* a label, a named link or a section's title */
    RST_SUBSTITUTION = '|',
    RST_ROLE = ':',
};

struct rst_definition {
    const char *path;    /* of the file that has it, in the documentation folder */
    const char *text;    /* in rst: the title that a label is on, a replacement, a role's base */
    const char *address; /* of a link */
    const char *label;   /* its name, if it is a label */
    bool is_html;        /* `text` is HTML */
};

struct rst_site;

/* Reads all the site's files the first time that it is called for a layout. */
struct rst_site *rst_site_of(struct draft *draft);
/* The definition in the page, else in any file; or NULL. */
const struct rst_definition *rst_site_find(const struct rst_site *site, const struct draft *draft,
                                           enum rst_name_kind kind, const char *name);
/* The page that :doc:`name` means, with its title as `text`; or NULL. */
const struct rst_definition *rst_site_page(const struct rst_site *site, const struct draft *draft,
                                           const char *name);
/* Whether the file is no page: conf.py excludes it, or it has no title and another includes it. */
bool rst_site_leaves_out(const struct rst_site *site, const char *path);

#endif
