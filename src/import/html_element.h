/* HTML, or a sitemap's XML, as a tree of elements. This is the only use of libxml2: it reads
 * nothing but the text that it is given. */
#ifndef HPCHELP_IMPORT_HTML_ELEMENT_H
#define HPCHELP_IMPORT_HTML_ELEMENT_H

#include "base/map.h"
#include "base/str.h"

enum { HTML_MAX_DEPTH = 250 };

struct element {
    const char *name; /* in lower case; NULL for text */
    const char *text; /* NULL for an element */
    VEC(struct map_entry) attributes;
    struct element *parent;
    VEC(struct element *) children;
    size_t letters;      /* bytes of text within it, without spaces and scripts */
    size_t link_letters; /* those of them in links to the same site */
    size_t height;       /* how deep elements are nested in it */
    struct strings keys; /* private */
};

struct elements {
    struct element **items;
    size_t count;
};

/* Bytes as clean text, or NULL for binary data. Where they are not Unicode, the charset in
 * `content_type` (which may be NULL) or in the page holds; without one it is guessed. */
const char *html_decode(struct arena *arena, const char *bytes, size_t length,
                        const char *content_type, const char *lang);
/* The document, whatever mistakes it has. What follows nesting deeper than HTML_MAX_DEPTH is lost.
 */
struct element *html_parse(struct arena *arena, const char *text);

/* NULL if it is absent. */
const char *element_attribute(const struct element *element, const char *name);
/* Whether one of `selectors` fits: " tag .class #id role=value itemprop=value ", with a space on
 * either side of each. `element` may be NULL. */
bool element_is(const struct element *element, const char *selectors);
/* The first descendant that fits, or NULL. */
struct element *element_find(const struct element *element, const char *selectors);
/* Adds all descendants that fit, but none inside another. */
void element_collect(struct arena *arena, const struct element *element, const char *selectors,
                     struct elements *found);
/* All the text in it, trimmed; "" for NULL. */
char *element_text(struct arena *arena, const struct element *element);
bool element_is_heading(const struct element *element);

#endif
