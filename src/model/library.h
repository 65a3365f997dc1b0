/* The documents of an index: what packs say, before any layer is merged. */
#ifndef HPCHELP_MODEL_LIBRARY_H
#define HPCHELP_MODEL_LIBRARY_H

#include "model/chat.h"
#include "model/doc.h"
#include "model/json.h"
#include "model/page.h"

enum layer { LAYER_CORE, LAYER_SITE };

/* How a site's entry stands to the core answer with its id. */
enum mode { MODE_OWN, MODE_NOTE, MODE_REPLACE, MODE_HIDE };
extern const char *const library_mode_names[]; /* by enum mode; NULL-terminated */

/* Whose error message counts when a paste holds those of several answers. */
enum error_priority { ERRORS_NORMAL, ERRORS_LOW, ERRORS_HIGH };
extern const char *const library_priority_names[]; /* by enum error_priority; NULL-terminated */

/* One language's file. */
struct text {
    const char *lang;
    const char *title; /* NULL in a note */
    struct strings keywords;
    struct strings phrasings;
    struct doc *body; /* NULL if the file only adds phrasings */
    /* Only when read from a pack: */
    const char *path;
    const char *stamp;  /* the checksum of its title and text */
    const char *source; /* the stamp of the English that it translates */
    const char
        *core; /* that of the core answer's English, when a site's text was last held to it */
    bool is_unreviewed;
};

/* One answer's folder. */
struct entry {
    const char *id;
    enum layer layer;
    enum mode mode;
    const char *area;
    struct strings related;
    struct strings errors;
    enum error_priority error_priority;
    struct strings patterns;   /* the lines of patterns.txt */
    struct strings situations; /* the lines of situations.txt; not read for a single answer */
    struct strings keywords;
    struct strings probes;
    struct strings findings;
    struct strings aliases;
    VEC(struct text) texts;
};

struct library {
    VEC(struct entry) entries;
    struct strings off_topic; /* lines about what no answer covers */
    struct strings concepts;  /* the lines of concepts.txt */
    struct chat_files chat;
    struct site_pages pages;
    const char *site; /* site.yaml as JSON, in seconds and bytes; NULL without a site pack */
};

/* Fills `entry` from the keys of answer.yaml, and the reverse. */
void entry_from_json(struct arena *arena, const json_t *keys, struct entry *entry);
json_t *entry_to_json(const struct entry *entry);
/* The text of a line such as "es: no arranca", and its language. Both NULL for any other line. */
const char *library_situation(struct arena *arena, const char *line, const char **lang);
/* NULL if there is none. */
const struct text *entry_text(const struct entry *entry, const char *lang);
/* The entry of that layer with this id or alias, or NULL. */
const struct entry *library_find(const struct library *library, enum layer layer, const char *id);

#endif
