/* Translations, read from .mo files directly: glibc's gettext will not translate under LC_ALL=C. */
#ifndef HPCHELP_TEXT_CATALOG_H
#define HPCHELP_TEXT_CATALOG_H

#include "base/phrase.h"
#include "base/str.h"

struct catalog {
    struct arena *arena;
    const char *lang;
    const char *bytes; /* the .mo file; NULL for English */
    size_t length;
    const char *plural_rule;
};

/* English, and each language that has a catalogue in `folder`. */
struct strings catalog_languages(struct arena *arena, const char *folder);
/* A catalogue that is missing or damaged gives English texts. */
struct catalog catalog_open(struct arena *arena, const char *folder, const char *lang);
/* The translation of the phrase's source text, in the form for its count, with blanks unfilled. */
const char *catalog_lookup(const struct catalog *catalog, const struct phrase *phrase);

#endif
