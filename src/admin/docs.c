#include "admin/docs.h"

#include "admin/print.h"
#include "base/map.h"
#include "import/path.h"

#include <stdio.h>
#include <string.h>

void docs_option(struct arena *arena, struct docs_sources *sources, const char *option,
                 const char *value)
{
    const bool is_location = str_eq(option, "docs");
    if (!sources->count || (is_location && sources->items[sources->count - 1].location))
        (void)VEC_ADD(arena, sources);
    struct import_source *source = &sources->items[sources->count - 1];
    if (is_location)
        source->location = value;
    else if (str_eq(option, "docs-lang"))
        source->lang = value;
    else
        source->url = value;
}

struct strings docs_locations(struct arena *arena, const struct docs_sources *sources)
{
    struct strings locations = {0};
    VEC_EACH (source, sources)
        if (source->location)
            strings_add(arena, &locations, source->location);
    return locations;
}

static const char *text_of(struct arena *arena, const json_t *object, const char *key)
{
    return arena_strdup(arena, json_string_value(json_object_get(object, key)));
}

static enum url_style style_of(const char *name)
{
    static const char *const names[] = {
        [URLS_FOLDERS] = "folders", [URLS_FILES] = "files", [URLS_SOURCES] = "sources"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (str_eq(names[i], name))
            return (enum url_style)i;
    return URLS_USUAL;
}

static void add_pack_sources(struct arena *arena, const char *pack, const json_t *site,
                             struct docs_sources *sources)
{
    const json_t *docs = json_object_get(site, "docs");
    for (size_t i = 0; i < json_array_size(docs); i++) {
        const json_t *item = json_array_get(docs, i);
        const char *path = text_of(arena, item, "path");
        if (path && *path != '/' && !import_is_address(path))
            path = path_join(arena, pack, path);
        *VEC_ADD(arena, sources) =
            (struct import_source){path, text_of(arena, item, "lang"), text_of(arena, item, "url"),
                                   style_of(text_of(arena, item, "url_style"))};
    }
}

/* Makes "pt" of "pt_BR" or "PT". */
static int check_source(struct arena *arena, struct import_source *source, struct error *error)
{
    if (str_empty(source->location))
        return error_set(error, ERROR_FILE, "--docs needs a folder, a file or an address");
    if (!source->lang)
        return error_set(error, ERROR_FILE,
                         "%s: name its language, as in --docs-lang en, or `language` in site.yaml",
                         source->location);
    char *lang = str_until(arena, source->lang, "-_");
    for (char *at = lang; *at; at++)
        if (*at >= 'A' && *at <= 'Z')
            *at = (char)(*at - 'A' + 'a');
    const size_t length = strspn(lang, "abcdefghijklmnopqrstuvwxyz");
    if (length < 2 || length > 3 || lang[length])
        return error_set(error, ERROR_FILE, "--docs-lang: '%s' is not a language code such as en",
                         source->lang);
    source->lang = lang;
    if (source->url && !import_is_address(source->url))
        return error_set(error, ERROR_FILE, "--docs-url: '%s' must start with https:// or http://",
                         source->url);
    return 0;
}

static const char *identity(struct arena *arena, const struct import_source *source)
{
    const char *real = path_real(arena, source->location);
    return real ? real : source->location;
}

int docs_load(struct import *import, const char *pack, const struct docs_sources *given,
              struct library *library, struct error *error)
{
    struct arena *arena = import->arena;
    struct docs_sources sources = {0};
    json_t *site = library->site ? json_loads(library->site, 0, NULL) : NULL;
    const char *site_lang = text_of(arena, site, "language");
    if (pack)
        add_pack_sources(arena, pack, site, &sources);
    json_decref(site);
    VEC_EACH (source, given)
        *VEC_ADD(arena, &sources) = *source;
    struct map last = {.arena = arena}; /* of a source that is named twice */
    VEC_EACH (source, &sources) {
        source->lang = source->lang ? source->lang : site_lang;
        if (check_source(arena, source, error) < 0)
            return -1;
        map_put(&last, identity(arena, source))->value = source;
    }
    VEC_EACH (entry, &last.entries)
        if (import_read(import, entry->value, error) < 0)
            return -1;
    if (sources.count)
        library->pages = import->pages;
    return 0;
}

void docs_print_warnings(const struct import *import)
{
    struct map printed = {.arena = import->arena};
    VEC_EACH (warning, &import->warnings)
        map_put(&printed, *warning);
    VEC_EACH (entry, &printed.entries)
        admin_print(stderr, "hpchelp-admin: warning: %s\n", entry->key);
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

void docs_print_summary(const struct import *import)
{
    size_t sections = 0;
    VEC_EACH (page, &import->pages)
        sections += page->sections.count;
    if (!sections)
        return;
    admin_print(stdout, "documentation: %zu page%s, %zu section%s", import->pages.count,
                plural(import->pages.count), sections, plural(sections));
    if (import->left_out)
        admin_print(stdout, "; %zu left out (drafts, partials or empty)", import->left_out);
    if (import->unreadable)
        admin_print(stdout, "; %zu file%s skipped as unreadable", import->unreadable,
                    plural(import->unreadable));
    putchar('\n');
}
