/* What each generator's configuration says of the layout. */
#include "base/file.h"
#include "import/draft.h"
#include "import/path.h"
#include "text/unicode.h"

#include <string.h>

static const char *text_of(struct layout *layout, const char *root, const char *name)
{
    const char *cause = NULL;
    return draft_read_file(layout->arena, path_join(layout->arena, root, name), NULL, &cause);
}

static struct keys keys_of(struct arena *arena, const char *name, const char *text)
{
    return str_ends(name, ".yml") || str_ends(name, ".yaml") ? keys_from_yaml(arena, text)
                                                             : keys_from_assignments(arena, text);
}

static const char *or_else(const char *value, const char *fallback)
{
    return str_empty(value) ? fallback : value;
}

static void add_variables(struct layout *layout, const struct keys *keys, const char *scope)
{
    VEC_EACH (key, keys)
        if (str_after(key->path, scope))
            map_put(&layout->variables, str_after(key->path, scope))->value = (void *)key->value;
}

static void list_page(struct layout *layout, const char *path, const char *title)
{
    path = str_after(path, "./") ? str_after(path, "./") : path;
    struct map_entry *entry = map_put(&layout->nav, path);
    if (str_empty(entry->value))
        entry->value = (void *)(title ? title : "");
}

static const char *read_mkdocs(struct layout *layout, const char *root, const struct keys *keys)
{
    (void)root;
    add_variables(layout, keys, "");
    add_variables(layout, keys, "extra.");
    add_variables(layout, keys, "project.extra.");
    layout->url = keys_named(keys, "site_url");
    layout->url_style =
        keys_is_false(keys_named(keys, "use_directory_urls")) ? URLS_FILES : URLS_FOLDERS;
    const struct key *locale = NULL;
    size_t default_owner = 0;
    VEC_EACH (key, keys) {
        const bool is_i18n = strstr(key->path, "i18n.") != NULL;
        const bool is_nav = str_after(key->path, "nav") || str_after(key->path, "project") ||
                            strstr(key->path, ".nav");
        if (is_nav && str_ends(key->value, ".md"))
            list_page(layout, key->value, key->name);
        if (str_eq(key->path, "exclude_docs") || str_eq(key->path, "draft_docs") ||
            str_eq(key->path, "plugins.exclude.glob")) {
            const struct strings patterns = str_split(layout->arena, key->value, "\n");
            VEC_EACH (pattern, &patterns)
                strings_add(layout->arena, &layout->excluded,
                            str_until(layout->arena, *pattern, " #"));
        }
        layout->keeps_unicode |= strstr(key->path, "toc.slugify") != NULL;
        layout->has_lang_urls |= is_i18n;
        locale = is_i18n && str_eq(key->name, "locale") ? key : locale;
        if (is_i18n && str_eq(key->name, "default") && keys_is_true(key->value))
            default_owner = key->owner;
        if (locale && locale->owner == default_owner)
            layout->default_lang = locale->value;
    }
    layout->default_lang = or_else(keys_named(keys, "default_language"), layout->default_lang);
    return or_else(keys_named(keys, "docs_dir"), "docs");
}

/* The links of SUMMARY.md, outside its comments. */
static const char *read_summary(struct layout *layout, const char *root, const struct keys *keys)
{
    (void)keys;
    const char *title = NULL;
    for (const char *at = or_else(text_of(layout, root, "SUMMARY.md"), ""); *at; at++) {
        if (str_after(at, "<!--") && !(at = strstr(at, "-->")))
            break;
        if (*at == '[')
            title = at + 1;
        if (title && str_after(at, "](")) {
            const char *path = str_until(layout->arena, at + 2 + (at[2] == '<'), ")>#\n[");
            list_page(layout, path_unescape(layout->arena, path),
                      arena_copy(layout->arena, title, (size_t)(at - title)));
            title = NULL;
        }
    }
    return ".";
}

static const char *read_mdbook(struct layout *layout, const char *root, const struct keys *keys)
{
    const char *sources = or_else(keys_get(keys, "book.src"), "src");
    const char *host = keys_get(keys, "output.html.cname");
    layout->url = or_else(keys_get(keys, "output.html.site-url"), "/");
    if (host && *layout->url == '/')
        layout->url = arena_printf(layout->arena, "https://%s%s", host, layout->url);
    read_summary(layout, path_join(layout->arena, root, sources), keys);
    return sources;
}

static const char *read_docusaurus(struct layout *layout, const char *root, const struct keys *keys)
{
    const char *host = keys_named(keys, "url");
    const char *base = or_else(keys_named(keys, "baseUrl"), "/");
    const char *route = or_else(keys_named(keys, "routeBasePath"), "docs");
    if (host)
        layout->url = path_join(layout->arena, host, *base == '/' ? base + 1 : "");
    layout->route = route + (*route == '/');
    layout->url_style = keys_is_true(keys_named(keys, "trailingSlash")) ? URLS_FOLDERS : URLS_USUAL;
    return file_is_folder(path_join(layout->arena, root, "docs")) ? "docs"
                                                                  : keys_named(keys, "path");
}

static const char *read_hugo(struct layout *layout, const char *root, const struct keys *keys)
{
    (void)root;
    add_variables(layout, keys, "params.");
    layout->url = keys_get(keys, "baseURL");
    layout->url_style = keys_is_true(keys_get(keys, "uglyURLs")) ? URLS_FILES : URLS_FOLDERS;
    layout->default_lang = or_else(keys_get(keys, "defaultContentLanguage"), "en");
    layout->has_lang_urls = true;
    if (keys_is_true(keys_get(keys, "defaultContentLanguageInSubdir")))
        layout->default_lang = "";
    const char *sources = or_else(keys_get(keys, "contentDir"), "content");
    return layout_language(path_name(sources)) ? path_folder(layout->arena, sources) : sources;
}

static const char *read_quarto(struct layout *layout, const char *root, const struct keys *keys)
{
    const struct keys variables =
        keys_from_yaml(layout->arena, or_else(text_of(layout, root, "_variables.yml"), ""));
    add_variables(layout, &variables, "");
    layout->url = keys_named(keys, "site-url");
    const char *output = keys_named(keys, "output-dir");
    if (!str_empty(output))
        strings_add(layout->arena, &layout->excluded, path_join(layout->arena, "/", output));
    return ".";
}

static const char *read_sphinx(struct layout *layout, const char *root, const struct keys *keys)
{
    static const char *const hosting[] = {".readthedocs.yaml", ".readthedocs.yml",
                                          "../.readthedocs.yaml", "../../.readthedocs.yaml"};
    add_variables(layout, keys, "");
    layout->url = or_else(keys_named(keys, "html_baseurl"), keys_named(keys, "baseurl"));
    for (size_t i = 0; i < COUNT_OF(hosting); i++)
        if (strstr(or_else(text_of(layout, root, hosting[i]), ""), "dirhtml"))
            layout->url_style = URLS_FOLDERS;
    return ".";
}

static const char *read_book(struct layout *layout, const char *root, const struct keys *keys)
{
    add_variables(layout, keys, "parse.myst_substitutions.");
    return file_exists(path_join(layout->arena, root, "_toc.yml")) ? read_sphinx(layout, root, keys)
                                                                   : NULL;
}

static const struct {
    const char *names; /* of the file */
    enum generator generator;
    /* Gives the folder with the sources, relative to the root; NULL if this is no such site. */
    const char *(*read)(struct layout *layout, const char *root, const struct keys *keys);
} configurations[] = {
    {"mkdocs.yml mkdocs.yaml zensical.toml", GENERATOR_MKDOCS, read_mkdocs},
    {"book.toml", GENERATOR_MDBOOK, read_mdbook},
    {"docusaurus.config.js docusaurus.config.ts docusaurus.config.mjs", GENERATOR_DOCUSAURUS,
     read_docusaurus},
    {"hugo.toml hugo.yaml hugo.yml config.toml config.yaml config/_default/hugo.toml "
     "config/_default/hugo.yaml config/_default/config.toml",
     GENERATOR_HUGO, read_hugo},
    {"_quarto.yml _quarto.yaml", GENERATOR_QUARTO, read_quarto},
    {"conf.py", GENERATOR_SPHINX, read_sphinx},
    {"_config.yml", GENERATOR_SPHINX, read_book},
};

const char *layout_configure(struct layout *layout, const char *root)
{
    struct arena *arena = layout->arena;
    for (size_t i = 0; i < COUNT_OF(configurations); i++) {
        const struct strings names = str_split(arena, configurations[i].names, " ");
        VEC_EACH (name, &names) {
            const char *text = text_of(layout, root, *name);
            if (!text)
                continue;
            struct layout tried = *layout;
            const struct keys keys = keys_of(arena, *name, text);
            const char *sources = configurations[i].read(&tried, root, &keys);
            sources = sources ? path_real(arena, path_join(arena, root, sources)) : NULL;
            if (sources && file_is_folder(sources)) {
                *layout = tried;
                layout->generator = configurations[i].generator;
                layout->is_configured = true;
                return sources;
            }
        }
    }
    return NULL;
}

void layout_guess(struct layout *layout)
{
    static const struct {
        const char *name;
        enum generator generator;
    } signs[] = {{"SUMMARY.md", GENERATOR_MDBOOK},
                 {"_index.md", GENERATOR_HUGO},
                 {"_category_.json", GENERATOR_DOCUSAURUS}};
    for (size_t i = 0; i < COUNT_OF(signs) && !layout->generator; i++)
        if (file_exists(path_join(layout->arena, layout->folder, signs[i].name)))
            layout->generator = signs[i].generator;
    if (!layout->nav.entries.count && !*layout->prefix)
        read_summary(layout, layout->folder, NULL);
}
