/* A sentence that has no language yet: its English source text and the values for its blanks. */
#ifndef HPCHELP_BASE_PHRASE_H
#define HPCHELP_BASE_PHRASE_H

#include "base/arena.h"

#include <stdint.h>

enum value_kind {
    VALUE_TEXT, /* may be foreign text: it is made printable when shown */
    VALUE_NUMBER,
    VALUE_DURATION, /* seconds */
    VALUE_SIZE,     /* bytes */
    VALUE_TIME,     /* seconds since the epoch */
    VALUE_PERCENT,
    VALUE_PHRASE,
};

struct value {
    const char *name; /* fills {name} */
    enum value_kind kind;
    int64_t number;
    const char *text;
    const struct phrase *phrase;
};

struct phrase {
    const char *source;
    const char *plural_source;  /* NULL unless the wording depends on `count` */
    int64_t count;              /* fills {count} */
    const struct value *values; /* ends with a NULL name; may be NULL */
};

/* Marks a source text for translation where no phrase is made yet. */
#define N_(source) source

/* SAY("It ran for {time}.", DURATION("time", seconds)) points to a phrase that lasts until the
 * end of the enclosing block. `Backquotes` mark code. */
#define SAY(...) SAY_(__VA_ARGS__, {0})
#define SAY_(source, ...) \
    (&(const struct phrase){source, NULL, 0, (const struct value[]){__VA_ARGS__}})
/* SAY_COUNT("{count} job", "{count} jobs", n, values...) */
#define SAY_COUNT(...) SAY_COUNT_(__VA_ARGS__, {0})
#define SAY_COUNT_(one, many, count, ...) \
    (&(const struct phrase){one, many, count, (const struct value[]){__VA_ARGS__}})

#define TEXT(key, it) ((struct value){.name = (key), .kind = VALUE_TEXT, .text = (it)})
#define PHRASE(key, it) ((struct value){.name = (key), .kind = VALUE_PHRASE, .phrase = (it)})
#define AMOUNT(key, sort, it) ((struct value){.name = (key), .kind = (sort), .number = (it)})
#define NUMBER(key, it) AMOUNT(key, VALUE_NUMBER, it)
#define DURATION(key, it) AMOUNT(key, VALUE_DURATION, it)
#define SIZE(key, it) AMOUNT(key, VALUE_SIZE, it)
#define TIME(key, it) AMOUNT(key, VALUE_TIME, it)
#define PERCENT(key, it) AMOUNT(key, VALUE_PERCENT, it)

/* A copy that lasts as long as the arena. Texts are shared, not copied. NULL gives NULL. */
const struct phrase *phrase_keep(struct arena *arena, const struct phrase *phrase);

#endif
