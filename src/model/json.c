#include "model/json.h"

#include "base/units.h"

#include <stdlib.h>

const char *json_get_text(struct arena *arena, const json_t *object, const char *key)
{
    return arena_strdup(arena, json_string_value(json_object_get(object, key)));
}

int64_t json_get_amount(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_integer(value) ? json_integer_value(value) : UNKNOWN;
}

int64_t json_get_flag(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_boolean(value) ? json_is_true(value) : UNKNOWN;
}

struct strings json_get_texts(struct arena *arena, const json_t *object, const char *key)
{
    const json_t *array = json_object_get(object, key);
    struct strings texts = {0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *text = json_string_value(json_array_get(array, i));
        if (text)
            strings_add(arena, &texts, arena_strdup(arena, text));
    }
    return texts;
}

json_t *json_from_texts(const struct strings *texts)
{
    json_t *array = json_array();
    VEC_EACH (text, texts)
        json_array_append_new(array, json_string(*text));
    return array;
}

const char *json_finish(struct arena *arena, json_t *value)
{
    char *dumped = json_dumps(value, JSON_COMPACT | JSON_PRESERVE_ORDER);
    const char *text = arena_strdup(arena, dumped ? dumped : "null");
    free(dumped);
    json_decref(value);
    return text;
}
