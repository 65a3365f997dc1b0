#include "import/folder.h"

#include "base/file.h"
#include "import/draft.h"

#include "import/links.h"
#include "import/md.h"
#include "import/path.h"
#include "import/plain.h"
#include "import/rst.h"
#include "text/encoding.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

struct walk {
    struct import *import;
    const struct import_source *source;
    struct map partials; /* a page's path to its file, if being included would make it no page */
    size_t name_count;
};

/* Where the walk is. */
struct spot {
    struct layout *layout;
    const char *file; /* the real path */
    const char *path;
    const char *lang;
    int depth;
};

/* Tools, themes and build products, not pages. */
static const char *const ignored_folders[] = {
    "node_modules", "site-packages", "__pycache__", "__MACOSX",   "_build",   "_site",
    "_book",        "_static",       "_sources",    "_templates", "_layouts", "_includes",
    "_partials",    "_snippets",     "site_libs",   NULL};
static const char *const ignored_files[] = {
    "requirements*.txt", "robots.txt", "CMakeLists.txt", "llms*.txt", "LICEN[CS]E*",
    "COPYING*",          "~$*"};

static bool is_page(const struct layout *layout, const char *name)
{
    const struct dialect *dialect = dialect_of(name);
    for (size_t i = 0; dialect && i < COUNT_OF(ignored_files); i++)
        if (fnmatch(ignored_files[i], name, 0) == 0)
            return false;
    /* Among these generators' sources, text files are data and HTML is their output. */
    if (dialect && dialect->generator == GENERATOR_NONE)
        return layout->generator != GENERATOR_QUARTO && layout->generator != GENERATOR_SPHINX;
    return dialect != NULL;
}

static void read_page(struct walk *walk, const struct dialect *dialect, struct spot at)
{
    struct draft draft = draft_new(walk->import, at.layout, at.path, at.lang);
    const char *cause = NULL;
    const char *text = draft_read_file(draft.arena, at.file, draft.lang, &cause);
    if (text)
        cause = draft_refusal(&draft, text);
    if (!text || cause) {
        import_skip(walk->import, at.path, cause);
        return;
    }
    draft.file = at.file;
    if (draft.generator == GENERATOR_UNKNOWN || dialect->generator == GENERATOR_NONE)
        draft.generator = dialect->generator;
    dialect->read(&draft, text);
    draft_finish(&draft);
    const bool is_unlisted = at.layout->nav.entries.count && !layout_title(at.layout, at.path);
    const char *folder = path_name(path_folder(draft.arena, at.path));
    if (dialect->read != rst_import &&
        (is_unlisted || dialect->read == plain_import || strstr(folder, "include") ||
         strstr(folder, "partial") || strstr(folder, "snippet")))
        map_put(&walk->partials, at.path)->value = (void *)at.file;
}

struct name {
    const char *stored;
    const char *clean;
};

static struct name name_of(const struct walk *walk, const char *stored)
{
    const char *clean =
        encoding_decode(walk->import->arena, stored, strlen(stored), walk->source->lang);
    return (struct name){stored, clean ? clean : stored};
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const struct name *)a)->clean, ((const struct name *)b)->clean);
}

/* A lone folder "it" or "ca" is no language; one beside "en" is. */
static bool has_language_folders(struct arena *arena, const char *folder,
                                 const struct strings *names)
{
    size_t count = 0;
    VEC_EACH (name, names)
        count += layout_language(*name) && file_is_folder(path_join(arena, folder, *name));
    return count > 1;
}

static void read_folder(struct walk *walk, struct spot at);

static void enter_folder(struct walk *walk, struct spot at)
{
    struct arena *arena = walk->import->arena;
    struct layout *outer = at.layout;
    struct layout *inner = arena_alloc(arena, sizeof *inner);
    if (!layout_find_inner(outer, at.file, at.path, inner)) {
        read_folder(walk, at);
        return;
    }
    read_folder(walk, (struct spot){inner, inner->folder, inner->mount, at.lang, at.depth});
    VEC_EACH (entry, &inner->included.entries)
        map_put(&outer->included, entry->key)->value = entry->value;
}

static void read_name(struct walk *walk, struct spot at, struct name name, bool has_languages)
{
    struct arena *arena = walk->import->arena;
    const char *file = path_join(arena, at.file, name.stored);
    const bool is_folder = file_is_folder(file);
    if (is_folder ? str_listed(ignored_folders, name.clean) : !is_page(at.layout, name.clean))
        return;
    const char *lang =
        is_folder ? layout_language(name.clean) : layout_name_language(arena, name.clean);
    if (lang && (!is_folder || has_languages || md_is_one_of(lang, "en es fr ja pt sk")))
        at.lang = lang;
    at.path = path_join(arena, at.path, name.clean);
    at.depth++;
    if (layout_excludes(at.layout, at.path))
        walk->import->left_out += !is_folder;
    else if (!(at.file = path_real(arena, file)))
        import_skip(walk->import, at.path,
                    errno == ENOENT ? "a link to a file that is gone" : strerror(errno));
    else if (!path_inside(at.layout->top, at.file))
        import_skip(walk->import, at.path, "a link that leaves the documentation folder");
    else if (!is_folder)
        read_page(walk, dialect_of(name.clean), at);
    else if (str_eq(at.file, file)) /* a link to a folder would repeat its pages, or loop */
        enter_folder(walk, at);
}

static void read_folder(struct walk *walk, struct spot at)
{
    struct arena *arena = walk->import->arena;
    struct strings stored = {0};
    struct error error = {0};
    if (at.depth > IMPORT_FOLDER_DEPTH_LIMIT)
        import_skip(walk->import, at.path, "folders are nested too deep");
    else if (file_list(arena, at.file, &stored, &error) < 0)
        import_skip(walk->import, *at.path ? at.path : walk->source->location, strerror(errno));
    struct name *names = arena_array(arena, stored.count, sizeof *names);
    for (size_t i = 0; i < stored.count; i++)
        names[i] = name_of(walk, stored.items[i]);
    qsort(names, stored.count, sizeof *names, compare_names);
    const bool has_languages = has_language_folders(arena, at.file, &stored);
    for (size_t i = 0; i < stored.count && ++walk->name_count <= IMPORT_FILE_COUNT_LIMIT; i++)
        read_name(walk, at, names[i], has_languages);
}

static void read_translations(struct walk *walk, const struct layout *site)
{
    struct arena *arena = walk->import->arena;
    struct strings names = {0};
    struct error none = {0};
    struct layout layout;
    file_list(arena, path_join(arena, site->top, "i18n"), &names, &none);
    VEC_EACH (name, &names)
        if (layout_language(*name) && layout_find_translation(site, *name, &layout))
            read_folder(walk,
                        (struct spot){&layout, layout.folder, *name, layout_language(*name), 0});
}

/* Of the pages from `first` on, drops those that only serve as parts of others. */
static void drop_partials(struct walk *walk, const struct layout *layout, size_t first)
{
    struct site_pages *pages = &walk->import->pages;
    size_t kept = first;
    for (size_t i = first; i < pages->count; i++) {
        const char *file = map_get(&walk->partials, pages->items[i].path);
        if (!file || !map_get(&layout->included, file))
            pages->items[kept++] = pages->items[i];
    }
    walk->import->left_out += pages->count - kept;
    pages->count = kept;
}

static void read_file(struct walk *walk, struct layout *layout, const char *file)
{
    struct arena *arena = walk->import->arena;
    const struct import_source source = *walk->source;
    const struct name name = name_of(walk, path_name(source.location));
    const struct dialect *dialect = dialect_of(name.clean);
    if (!dialect && !strchr(name.clean, '.'))
        dialect = dialect_of(".txt");
    const char *url = source.url;
    const size_t first = walk->import->pages.count;
    layout_find(walk->import, &source, path_folder(arena, file), layout);
    if (!dialect)
        return;
    read_page(walk, dialect, (struct spot){layout, file, name.clean, source.lang, 0});
    /* The address is the page's own, unless it ends like a folder's. */
    if (url && walk->import->pages.count > first &&
        (!str_ends(url, "/") || dialect->read == plain_import))
        walk->import->pages.items[first].url = url;
}

int folder_import(struct import *import, const struct import_source *source, struct error *error)
{
    struct arena *arena = import->arena;
    struct walk walk = {.import = import, .source = source, .partials.arena = arena};
    struct layout layout;
    const size_t first = import->pages.count;
    const char *real = path_real(arena, source->location);
    if (!real)
        return error_set(error, ERROR_FILE, "%s: %s", source->location, strerror(errno));
    if (file_is_folder(real)) {
        layout_find(import, source, real, &layout);
        read_folder(&walk, (struct spot){&layout, layout.folder, "", source->lang, 0});
        read_translations(&walk, &layout);
    } else {
        read_file(&walk, &layout, real);
    }
    if (walk.name_count > IMPORT_FILE_COUNT_LIMIT)
        return error_set(error, ERROR_FILE,
                         "%s: more than %d files; name the documentation's folder",
                         source->location, IMPORT_FILE_COUNT_LIMIT);
    drop_partials(&walk, &layout, first);
    if (import->pages.count > first)
        links_resolve(
            arena, &(struct site_pages){import->pages.items + first, import->pages.count - first});
    return 0;
}
