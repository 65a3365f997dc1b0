#include "base/phrase.h"

const struct phrase *phrase_keep(struct arena *arena, const struct phrase *phrase)
{
    if (!phrase)
        return NULL;
    size_t count = 0;
    while (phrase->values && phrase->values[count].name)
        count++;
    struct value *values = arena_array(arena, count + 1, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        values[i] = phrase->values[i];
        values[i].phrase = phrase_keep(arena, values[i].phrase);
    }
    struct phrase *copy = arena_alloc(arena, sizeof *copy);
    *copy = *phrase;
    copy->values = values;
    return copy;
}
