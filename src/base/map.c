#include "base/map.h"

#include <string.h>

enum { FIRST_SLOT_COUNT = 64 };

uint32_t map_hash(const char *text)
{
    uint32_t hash = 2166136261U;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 16777619U;
    return hash;
}

static size_t *find_slot(const struct map *map, const char *key)
{
    const size_t mask = map->slot_count - 1;
    size_t at = map_hash(key) & mask;
    while (map->slots[at] && strcmp(map->entries.items[map->slots[at] - 1].key, key) != 0)
        at = (at + 1) & mask;
    return &map->slots[at];
}

static void grow(struct map *map)
{
    map->slot_count = map->slot_count ? 4 * map->slot_count : FIRST_SLOT_COUNT;
    map->slots = arena_array(map->arena, map->slot_count, sizeof *map->slots);
    for (size_t i = 0; i < map->entries.count; i++)
        *find_slot(map, map->entries.items[i].key) = i + 1;
}

struct map_entry *map_put(struct map *map, const char *key)
{
    if (2 * map->entries.count >= map->slot_count)
        grow(map);
    size_t *slot = find_slot(map, key);
    if (!*slot) {
        VEC_ADD(map->arena, &map->entries)->key = arena_strdup(map->arena, key);
        *slot = map->entries.count;
    }
    return &map->entries.items[*slot - 1];
}

void *map_get(const struct map *map, const char *key)
{
    const size_t slot = map->slot_count ? *find_slot(map, key) : 0;
    return slot ? map->entries.items[slot - 1].value : NULL;
}
