#include "import/layout.h"

#include "base/file.h"
#include "import/path.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

enum { LEVELS_ABOVE = 5 };

static struct layout layout_new(struct arena *arena, const char *top, const char *folder)
{
    return (struct layout){.arena = arena,
                           .top = top,
                           .folder = folder,
                           .mount = "",
                           .prefix = "",
                           .route = "",
                           .variables.arena = arena,
                           .included.arena = arena,
                           .memory.arena = arena,
                           .nav.arena = arena};
}

/* Takes the configuration in `root` if its sources lie in the layout's folder, or that in them. */
static bool try_root(struct layout *layout, const char *root)
{
    struct layout tried = layout_new(layout->arena, layout->top, layout->folder);
    const char *sources = layout_configure(&tried, root);
    if (sources && path_inside(sources, tried.folder))
        tried.prefix = path_inside(sources, tried.folder);
    else if (sources && path_inside(tried.folder, sources))
        tried.folder = sources;
    else
        return false;
    if (tried.url && !import_is_address(tried.url))
        tried.url = NULL;
    if (tried.url)
        tried.url = path_join(tried.arena, tried.url, tried.route);
    *layout = tried;
    return true;
}

static void settle_url(struct layout *layout, const char *given, enum url_style style)
{
    struct arena *arena = layout->arena;
    if (given) {
        const char *route = str_eq(layout->top, layout->folder) ? "" : layout->route;
        const bool has_route =
            strstr(path_join(arena, given, "/"), arena_printf(arena, "/%s/", route));
        layout->url = path_join(arena, given, has_route ? "" : route);
        layout->url_is_given = true;
        if (strstr(given, "/blob/")) /* the sources, shown by GitHub or GitLab */
            layout->url_style = URLS_SOURCES;
    }
    if (layout->url && !str_ends(layout->url, "/"))
        layout->url = arena_printf(arena, "%s/", layout->url);
    layout->url_style = style ? style : layout->url_style;
}

void layout_find(struct import *import, const struct import_source *source, const char *folder,
                 struct layout *layout)
{
    static const char *const below[] = {"", "docs", "doc", "source", "docs/source", "doc/source"};
    struct arena *arena = import->arena;
    *layout = layout_new(arena, folder, folder);
    const bool is_repository = file_exists(path_join(arena, folder, ".git"));
    bool is_found = false;
    for (size_t i = 0; !is_found && i < COUNT_OF(below); i++)
        is_found =
            (i == 0 || file_exists(arena_printf(arena, "%s/%s/conf.py", folder, below[i]))) &&
            try_root(layout, path_join(arena, folder, below[i]));
    if (!file_is_folder(source->location) && !str_eq(layout->folder, folder))
        *layout = layout_new(arena, folder, folder); /* a file beside a site is no part of it */
    /* A built site may lie among its sources, whose layout is not its own. */
    const bool looks_above = !is_repository && !file_exists(path_join(arena, folder, "index.html"));
    const char *root = folder;
    for (int i = 0; !is_found && looks_above && i < LEVELS_ABOVE; i++) {
        root = path_folder(arena, root);
        is_found = *root && try_root(layout, root);
    }
    layout_guess(layout);
    layout->default_lang = layout->default_lang ? layout->default_lang : source->lang;
    settle_url(layout, source->url, source->url_style);
}

bool layout_find_inner(const struct layout *outer, const char *folder, const char *path,
                       struct layout *layout)
{
    struct arena *arena = outer->arena;
    *layout = layout_new(arena, outer->top, folder);
    if (outer->generator || !try_root(layout, folder))
        return false;
    layout->mount = path_join(arena, path, path_inside(folder, layout->folder));
    layout->default_lang = layout->default_lang ? layout->default_lang : outer->default_lang;
    settle_url(layout, outer->url && !layout->url ? path_join(arena, outer->url, path) : NULL,
               outer->url_style);
    return true;
}

bool layout_find_translation(const struct layout *site, const char *name, struct layout *layout)
{
    struct arena *arena = site->arena;
    const char *folder =
        path_real(arena, arena_printf(arena, "%s/i18n/%s/docusaurus-plugin-content-docs/current",
                                      site->top, name));
    if (site->generator != GENERATOR_DOCUSAURUS || !folder || !path_inside(site->top, folder))
        return false;
    *layout = layout_new(arena, site->top, folder);
    layout->generator = site->generator;
    layout->url_style = site->url_style;
    layout->is_configured = true;
    layout->mount = name;
    const char *route = path_simplify(arena, site->route);
    const char *tail = arena_printf(arena, "%s%s", route, *route ? "/" : "");
    if (site->url && str_ends(site->url, tail))
        layout->url = arena_printf(arena, "%.*s%s/%s", (int)(strlen(site->url) - strlen(tail)),
                                   site->url, name, tail);
    return true;
}

const char *layout_source_path(const struct layout *layout, const char *path)
{
    return path_join(layout->arena, layout->prefix, path_inside(layout->mount, path));
}

/* Without its language, as a folder or in its name. */
static const char *neutral_path(struct arena *arena, const char *path)
{
    const char *first = str_until(arena, path, "/");
    if (layout_language(first) && path[strlen(first)])
        return path + strlen(first) + 1;
    if (layout_name_language(arena, path))
        return arena_printf(arena, "%s%s", path_stem(arena, path_stem(arena, path)),
                            strrchr(path, '.'));
    return path;
}

const char *layout_title(const struct layout *layout, const char *path)
{
    path = layout_source_path(layout, path);
    const char *title = map_get(&layout->nav, path);
    return title ? title : map_get(&layout->nav, neutral_path(layout->arena, path));
}

static bool matches(struct arena *arena, const char *pattern, const char *path)
{
    if (str_ends(pattern, "/"))
        pattern = arena_copy(arena, pattern, strlen(pattern) - 1);
    if (!strchr(pattern, '/'))
        return fnmatch(pattern, path_name(path), 0) == 0;
    return fnmatch(pattern + (*pattern == '/'), path, 0) == 0;
}

bool layout_excludes(const struct layout *layout, const char *path)
{
    const char *name = path_name(path);
    const bool hides_underscores =
        layout->generator == GENERATOR_DOCUSAURUS || layout->generator == GENERATOR_QUARTO;
    bool is_excluded =
        (str_after(name, "SUMMARY.") && strcasestr(name, ".md")) ||
        (*name == '_' && !str_after(name, "_index.") && !layout_title(layout, path) &&
         (hides_underscores || (layout->generator != GENERATOR_HUGO && strcasestr(name, ".md"))));
    VEC_EACH (pattern, &layout->excluded)
        if (matches(layout->arena, *pattern + (**pattern == '!'), layout_source_path(layout, path)))
            is_excluded = **pattern != '!';
    return is_excluded;
}

const char *layout_language(const char *name)
{
    /* Not those that more often name something else: id, no, pl, ml, sh, hr. */
    static const char *const codes[] = {"ar", "bg", "ca", "cs", "da", "de", "el", "en", "es",
                                        "et", "eu", "fi", "fr", "gl", "he", "hu", "it", "ja",
                                        "ko", "lt", "lv", "nb", "nl", "pt", "ro", "ru", "sk",
                                        "sl", "sv", "th", "tr", "uk", "vi", "zh"};
    const size_t length = strlen(name);
    const bool has_region = length == strlen("pt-BR") && (name[2] == '-' || name[2] == '_');
    for (size_t i = 0; (length == 2 || has_region) && i < COUNT_OF(codes); i++)
        if (strncasecmp(name, codes[i], 2) == 0)
            return codes[i];
    return NULL;
}

const char *layout_name_language(struct arena *arena, const char *path)
{
    const char *dot = strrchr(path_stem(arena, path_name(path)), '.');
    return dot ? layout_language(dot + 1) : NULL;
}
