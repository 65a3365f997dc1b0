#include "model/library.h"

#include <string.h>

const char *const library_mode_names[] = {
    [MODE_OWN] = "own",
    [MODE_NOTE] = "note",
    [MODE_REPLACE] = "replace",
    [MODE_HIDE] = "hide",
    NULL,
};

const char *const library_priority_names[] = {
    [ERRORS_NORMAL] = "normal",
    [ERRORS_LOW] = "low",
    [ERRORS_HIGH] = "high",
    NULL,
};

void entry_from_json(struct arena *arena, const json_t *keys, struct entry *entry)
{
    const char *mode = json_get_text(arena, keys, "mode");
    for (size_t i = 0; library_mode_names[i]; i++)
        if (str_eq(mode, library_mode_names[i]))
            entry->mode = (enum mode)i;
    const char *priority = json_get_text(arena, keys, "error_priority");
    for (size_t i = 0; library_priority_names[i]; i++)
        if (str_eq(priority, library_priority_names[i]))
            entry->error_priority = (enum error_priority)i;
    entry->area = json_get_text(arena, keys, "area");
    entry->related = json_get_texts(arena, keys, "related");
    entry->errors = json_get_texts(arena, keys, "errors");
    entry->patterns = json_get_texts(arena, keys, "patterns");
    entry->keywords = json_get_texts(arena, keys, "keywords");
    entry->probes = json_get_texts(arena, keys, "probes");
    entry->findings = json_get_texts(arena, keys, "findings");
    entry->aliases = json_get_texts(arena, keys, "aliases");
}

json_t *entry_to_json(const struct entry *entry)
{
    json_t *keys = json_object();
    json_object_set_new(keys, "mode", json_string(library_mode_names[entry->mode]));
    json_object_set_new(keys, "area", json_string(entry->area));
    json_object_set_new(keys, "related", json_from_texts(&entry->related));
    json_object_set_new(keys, "errors", json_from_texts(&entry->errors));
    json_object_set_new(keys, "error_priority",
                        json_string(library_priority_names[entry->error_priority]));
    json_object_set_new(keys, "patterns", json_from_texts(&entry->patterns));
    json_object_set_new(keys, "keywords", json_from_texts(&entry->keywords));
    json_object_set_new(keys, "probes", json_from_texts(&entry->probes));
    json_object_set_new(keys, "findings", json_from_texts(&entry->findings));
    json_object_set_new(keys, "aliases", json_from_texts(&entry->aliases));
    return keys;
}

const char *library_situation(struct arena *arena, const char *line, const char **lang)
{
    const size_t length = strspn(line, "abcdefghijklmnopqrstuvwxyz");
    const char *text = length == 2 || length == 3 ? str_after(line + length, ":") : NULL;
    *lang = text ? arena_copy(arena, line, length) : NULL;
    return text ? text + strspn(text, " \t") : NULL;
}

const struct text *entry_text(const struct entry *entry, const char *lang)
{
    VEC_EACH (text, &entry->texts)
        if (str_eq(text->lang, lang))
            return text;
    return NULL;
}

const struct entry *library_find(const struct library *library, enum layer layer, const char *id)
{
    VEC_EACH (entry, &library->entries)
        if (entry->layer == layer && (str_eq(entry->id, id) || strings_has(&entry->aliases, id)))
            return entry;
    return NULL;
}
