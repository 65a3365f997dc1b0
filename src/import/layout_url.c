/* From a file to the address of its page. */
#include "import/layout.h"
#include "import/path.h"
#include "text/unicode.h"

#include <ctype.h>
#include <string.h>

const char *layout_slug(struct arena *arena, enum generator generator, const struct keys *keys)
{
    const char *slug = keys_get(keys, "slug");
    const char *whole = keys_get(keys, generator == GENERATOR_HUGO ? "url" : "permalink");
    if (whole && !import_is_address(whole))
        return arena_printf(arena, "%s%s", *whole == '/' ? "" : "/", whole);
    if (generator == GENERATOR_DOCUSAURUS && !slug && keys_get(keys, "id"))
        return arena_printf(arena, "#%s", keys_get(keys, "id")); /* yields to an index's folder */
    return generator == GENERATOR_DOCUSAURUS || generator == GENERATOR_HUGO ? slug : NULL;
}

/* Docusaurus orders by "01-" and "2_", and shows neither. Dates and versions stay. */
static const char *without_numbers(struct arena *arena, const char *path)
{
    const struct strings parts = str_split(arena, path, "/");
    VEC_EACH (part, &parts) {
        const char *separator = *part + strspn(*part, "0123456789");
        const char *rest = separator + strspn(separator, "-_. ");
        if (separator > *part && rest > separator && *rest && !isdigit((unsigned char)*rest))
            *part = rest;
    }
    return strings_join(arena, &parts, "/");
}

static const char *as_hugo_writes(struct arena *arena, const char *path)
{
    char *lower = unicode_fold(arena, path);
    for (char *space = lower; (space = strchr(space, ' '));)
        *space = '-';
    return lower;
}

/* Moves the language, from a folder or from the name, to where the site has it. */
static const char *with_language(const struct layout *layout, const char *path)
{
    struct arena *arena = layout->arena;
    const char *stem = path_stem(arena, path);
    const char *lang = str_until(arena, stem, "/");
    if (layout_name_language(arena, path) && (layout->has_lang_urls || !layout->is_configured)) {
        lang = strrchr(stem, '.') + 1;
        stem = path_stem(arena, stem);
    } else if (layout->has_lang_urls && layout_language(lang) && stem[strlen(lang)]) {
        stem += strlen(lang) + 1;
    } else {
        return stem;
    }
    return strcasecmp(lang, layout->default_lang) == 0 ? stem : path_join(arena, lang, stem);
}

static bool is_index(enum generator generator, const char *folder, const char *name)
{
    return strcasecmp(name, "index") == 0 || str_eq(name, "_index") ||
           (strcasecmp(name, "README") == 0 && generator != GENERATOR_SPHINX &&
            generator != GENERATOR_HUGO) ||
           (generator == GENERATOR_DOCUSAURUS && strcasecmp(name, path_name(folder)) == 0);
}

static const char *route_of(const struct layout *layout, enum generator generator, const char *path,
                            const char *slug)
{
    struct arena *arena = layout->arena;
    const char *stem = with_language(layout, path);
    if (generator == GENERATOR_DOCUSAURUS)
        stem = without_numbers(arena, stem);
    if (generator == GENERATOR_HUGO)
        stem = as_hugo_writes(arena, stem);
    const char *folder = path_folder(arena, stem);
    const bool is_folder = is_index(generator, folder, path_name(stem));
    enum url_style style = layout->url_style;
    if (!style && generator != GENERATOR_DOCUSAURUS)
        style = generator == GENERATOR_MDBOOK || generator == GENERATOR_QUARTO ||
                        generator == GENERATOR_SPHINX
                    ? URLS_FILES
                    : URLS_FOLDERS;
    if (slug && *slug == '/')
        return slug + 1;
    if (slug && !(is_folder && *slug == '#'))
        stem = path_join(
            arena, is_folder && generator == GENERATOR_HUGO ? path_folder(arena, folder) : folder,
            slug + (*slug == '#'));
    else if (is_folder)
        return style == URLS_FILES ? path_join(arena, folder, "index.html")
                                   : arena_printf(arena, "%s%s", folder, *folder ? "/" : "");
    if (!style)
        return stem;
    return arena_printf(arena, "%s%s", stem, style == URLS_FILES ? ".html" : "/");
}

const char *layout_url(const struct layout *layout, enum generator generator, const char *path,
                       const char *slug)
{
    const bool is_unlisted =
        generator == GENERATOR_MDBOOK && layout->nav.entries.count && !layout_title(layout, path);
    const bool is_verbatim = generator == GENERATOR_NONE || layout->url_style == URLS_SOURCES;
    if (!layout->url || (is_unlisted && !is_verbatim))
        return NULL;
    path =
        layout->url_is_given ? path_inside(layout->mount, path) : layout_source_path(layout, path);
    const char *route = is_verbatim ? path : route_of(layout, generator, path, slug);
    return arena_printf(layout->arena, "%s%s", layout->url, path_escape(layout->arena, route));
}
