/* A hash table from strings to pointers, in an arena. */
#ifndef HPCHELP_BASE_MAP_H
#define HPCHELP_BASE_MAP_H

#include "base/arena.h"

#include <stdint.h>

struct map_entry {
    const char *key;
    void *value;
};

/* Initialise with {.arena = arena}. `entries` is in order of insertion. */
struct map {
    struct arena *arena;
    VEC(struct map_entry) entries;
    size_t *slots; /* an index into `entries` plus one, or 0 */
    size_t slot_count;
};

/* The entry for `key`, added with a NULL value if it is new. Valid until the next addition. */
struct map_entry *map_put(struct map *map, const char *key);
/* The value for `key`, or NULL. */
void *map_get(const struct map *map, const char *key);
/* FNV-1a. Translation stamps are made with it, so it cannot change. */
uint32_t map_hash(const char *text);

#endif
