#include "text/catalog.h"

#include "base/file.h"
#include "text/plural.h"

#include <string.h>

/* Offsets in the header of a .mo file, which msgfmt writes in the machine's byte order. */
enum { MAGIC_AT = 0, COUNT_AT = 8, SOURCES_AT = 12, TRANSLATIONS_AT = 16, ENTRY_SIZE = 8 };
static const size_t magic = 0x950412DE;

static size_t word_at(const struct catalog *catalog, size_t offset)
{
    uint32_t word = 0;
    if (offset + sizeof word <= catalog->length)
        memcpy(&word, catalog->bytes + offset, sizeof word);
    return word;
}

static const char *entry(const struct catalog *catalog, size_t table_at, size_t index,
                         size_t *length)
{
    const size_t at = word_at(catalog, table_at) + index * ENTRY_SIZE;
    const size_t start = word_at(catalog, at + sizeof(uint32_t));
    *length = word_at(catalog, at);
    if (start + *length < catalog->length)
        return catalog->bytes + start;
    *length = 0;
    return "";
}

/* The plural forms of a translation follow one another, each ended by a NUL. */
static const char *find(const struct catalog *catalog, const char *source, int64_t form)
{
    for (size_t low = 0, high = word_at(catalog, COUNT_AT); low < high;) {
        const size_t middle = low + (high - low) / 2;
        size_t length = 0;
        const int order = strcmp(source, entry(catalog, SOURCES_AT, middle, &length));
        if (order < 0) {
            high = middle;
        } else if (order > 0) {
            low = middle + 1;
        } else {
            const char *text = entry(catalog, TRANSLATIONS_AT, middle, &length);
            const char *end = text + length;
            for (; form > 0 && text + strlen(text) < end; form--)
                text += strlen(text) + 1;
            return text;
        }
    }
    return NULL;
}

struct strings catalog_languages(struct arena *arena, const char *folder)
{
    struct strings languages = {0};
    struct strings names = {0};
    struct error ignored = {0};
    file_list(arena, folder, &names, &ignored);
    strings_add(arena, &languages, "en");
    VEC_EACH (name, &names)
        if (str_ends(*name, ".mo"))
            strings_add_new(arena, &languages, str_until(arena, *name, "."));
    return languages;
}

struct catalog catalog_open(struct arena *arena, const char *folder, const char *lang)
{
    const struct catalog english = {.arena = arena, .lang = lang};
    struct catalog catalog = {.arena = arena, .lang = lang, .plural_rule = "n != 1"};
    catalog.bytes = file_map(arena, arena_printf(arena, "%s/%s.mo", folder, lang), &catalog.length);
    if (!catalog.bytes || catalog.bytes[catalog.length - 1] || word_at(&catalog, MAGIC_AT) != magic)
        return english;
    const char *header = find(&catalog, "", 0);
    const char *rule = header ? strstr(header, " plural=") : NULL;
    if (rule)
        catalog.plural_rule = strchr(rule, '=') + 1;
    return catalog;
}

const char *catalog_lookup(const struct catalog *catalog, const struct phrase *phrase)
{
    if (catalog->bytes) {
        const int64_t form =
            phrase->plural_source ? plural_form(catalog->plural_rule, phrase->count) : 0;
        const char *text = find(catalog, phrase->source, form);
        if (!str_empty(text))
            return text;
    }
    return phrase->plural_source && phrase->count != 1 ? phrase->plural_source : phrase->source;
}
