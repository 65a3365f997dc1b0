/* How a documentation folder is published: by which generator, where, and with which pages.
 * A `path` is that of a page: relative to the documentation folder. */
#ifndef HPCHELP_IMPORT_LAYOUT_H
#define HPCHELP_IMPORT_LAYOUT_H

#include "import/anchor.h"
#include "import/import.h"
#include "import/keys.h"

struct layout {
    struct arena *arena;
    const char *top;    /* the real path that was named; no page or include lies outside it */
    const char *folder; /* the real path of the pages: `top`, or a folder in it */
    enum generator generator;
    bool is_configured;   /* a generator's configuration was found */
    bool keeps_unicode;   /* in MkDocs' anchors */
    struct map variables; /* the site's macros */
    struct map included;  /* the real paths that pages include */
    struct map memory;    /* for what a dialect learns of the whole site, under a key of its own */

    /* For layout.c, layout_config.c and layout_url.c. */
    const char *mount;  /* the start of each path, for one of several sites in a folder */
    const char *prefix; /* `folder` within the generator's source folder */
    const char *url;    /* ends in a slash; NULL if unknown */
    bool url_is_given;  /* so it is that of `folder`, not of the generator's source folder */
    const char *route;  /* between the site's address and its pages */
    enum url_style url_style;
    const char *default_lang;
    bool has_lang_urls;      /* the default language is at the top, the others in folders */
    struct map nav;          /* path in the source folder to its title, which may be "" */
    struct strings excluded; /* patterns, as in .gitignore */
};

/* Looks for the configuration of the site that the real path `folder` belongs to: in it, where
 * generators keep it below, and above. */
void layout_find(struct import *import, const struct import_source *source, const char *folder,
                 struct layout *layout);
/* Whether `folder`, at `path` in a layout without a generator, is a site of its own. */
bool layout_find_inner(const struct layout *outer, const char *folder, const char *path,
                       struct layout *layout);

/* Whether Docusaurus has a translation of the site under i18n/`name`. */
bool layout_find_translation(const struct layout *site, const char *name, struct layout *layout);

/* The page's path in the generator's source folder. */
const char *layout_source_path(const struct layout *layout, const char *path);
/* Its title in the navigation: "" if it is listed without one, NULL if it is not listed. */
const char *layout_title(const struct layout *layout, const char *path);
/* Whether the generator makes no page of this file or folder. */
bool layout_excludes(const struct layout *layout, const char *path);
/* The language that a name such as "fr" or "pt-BR" stands for, or NULL. */
const char *layout_language(const char *name);
/* That of "page.fr.md", or NULL. */
const char *layout_name_language(struct arena *arena, const char *path);

/* A page's own choice of address, from its front matter; or NULL. */
const char *layout_slug(struct arena *arena, enum generator generator, const struct keys *keys);
/* The address of the page at `path`, or NULL. `slug` may be NULL. */
const char *layout_url(const struct layout *layout, enum generator generator, const char *path,
                       const char *slug);

/* layout_config.c: reads the configuration that lies in `root`, if any, and gives the real path of
 * the folder with the sources; else NULL. */
const char *layout_configure(struct layout *layout, const char *root);
/* Adds what the files in `folder` tell and no configuration did. */
void layout_guess(struct layout *layout);

#endif
