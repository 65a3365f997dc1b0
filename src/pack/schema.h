/* YAML read against a table of typed keys. */
#ifndef HPCHELP_PACK_SCHEMA_H
#define HPCHELP_PACK_SCHEMA_H

#include "pack/source.h"

#include <jansson.h>

enum field_type {
    FIELD_TEXT,
    FIELD_WORD,     /* safe in a command line without quotes */
    FIELD_ID,       /* of an answer that must exist */
    FIELD_FINDING,  /* a finding's code */
    FIELD_LANGUAGE, /* two or three small letters */
    FIELD_URL,
    FIELD_CHOICE,
    FIELD_FLAG,
    FIELD_COUNT,
    FIELD_DURATION, /* becomes seconds */
    FIELD_SIZE,     /* becomes bytes */
    FIELD_MAP,
    FIELD_TEXTS, /* a text for each language, under its code */
};

/* A table of these ends with a NULL name. */
struct field {
    const char *name;
    enum field_type type;
    bool is_list; /* a plain value counts as a list of its lines */
    bool is_required;
    int64_t max;                /* for FIELD_COUNT; 0 for none */
    const char *const *choices; /* for FIELD_CHOICE */
    const struct field *fields; /* for FIELD_MAP; in the closing row, a table to go on with */
};

/* The keys of `text`, which starts at `start`, as a JSON object that the caller releases.
 * Mistakes are reported and left out. An empty value counts as absent. */
json_t *schema_read(struct reader *reader, struct place start, const char *text,
                    const struct field *fields);

#endif
