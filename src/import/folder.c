#include "import/folder.h"

#include "base/file.h"
#include "import/draft.h"
#include "import/path.h"
#include "text/encoding.h"

#include <errno.h>
#include <string.h>

struct walk {
    struct import *import;
    const struct import_source *source;
    struct layout layout;
    struct map seen; /* the real paths of folders */
    size_t name_count;
};

/* Tools and build products, not pages. */
static const char *const ignored_folders[] = {"node_modules", "_build",        "_static",
                                              "_sources",     "_templates",    "__pycache__",
                                              "__MACOSX",     "site-packages", NULL};

static void read_page(struct walk *walk, const struct dialect *dialect, const char *file,
                      const char *path)
{
    struct draft draft = draft_new(walk->import, &walk->layout, path, walk->source->lang);
    const char *cause = NULL;
    const char *text = draft_read_file(draft.arena, file, draft.lang, &cause);
    if (!text) {
        import_skip(walk->import, path, cause);
        return;
    }
    draft.file = file;
    if (draft.generator == GENERATOR_UNKNOWN || dialect->generator == GENERATOR_NONE)
        draft.generator = dialect->generator;
    dialect->read(&draft, text);
    draft_finish(&draft);
}

static const char *clean_name(struct walk *walk, const char *name)
{
    const char *clean =
        encoding_decode(walk->import->arena, name, strlen(name), walk->source->lang);
    return clean ? clean : name;
}

static void read_folder(struct walk *walk, const char *folder, const char *path, int depth)
{
    struct arena *arena = walk->import->arena;
    struct map_entry *seen = map_put(&walk->seen, folder);
    struct strings names = {0};
    struct error error = {0};
    if (seen->value)
        return;
    seen->value = walk;
    if (depth > IMPORT_FOLDER_DEPTH_LIMIT)
        import_skip(walk->import, path, "folders are nested too deep");
    else if (file_list(arena, folder, &names, &error) < 0)
        import_skip(walk->import, *path ? path : walk->source->location, strerror(errno));
    VEC_EACH (name, &names) {
        if (++walk->name_count > IMPORT_FILE_COUNT_LIMIT)
            return;
        const char *file = path_join(arena, folder, *name);
        const char *relative = path_join(arena, path, clean_name(walk, *name));
        const bool is_folder = file_is_folder(file);
        if (is_folder ? str_listed(ignored_folders, *name) : !dialect_of(*name))
            continue;
        const char *real = path_real(arena, file);
        if (!real)
            import_skip(walk->import, relative, strerror(errno));
        else if (!path_inside(walk->layout.folder, real))
            import_skip(walk->import, relative, "a link that leaves the documentation folder");
        else if (!is_folder)
            read_page(walk, dialect_of(*name), real, relative);
        else if (str_eq(real, file))
            read_folder(walk, real, relative, depth + 1);
    }
}

int folder_import(struct import *import, const struct import_source *source, struct error *error)
{
    struct arena *arena = import->arena;
    struct walk walk = {.import = import, .source = source, .seen.arena = arena};
    const char *real = path_real(arena, source->location);
    if (!real)
        return error_set(error, ERROR_FILE, "%s: %s", source->location, strerror(errno));
    if (file_is_folder(real)) {
        layout_find(import, source, real, &walk.layout);
        read_folder(&walk, walk.layout.folder, "", 0);
    } else if (dialect_of(source->location)) {
        layout_find(import, source, path_folder(arena, real), &walk.layout);
        read_page(&walk, dialect_of(source->location), real,
                  clean_name(&walk, path_name(source->location)));
    }
    if (walk.name_count > IMPORT_FILE_COUNT_LIMIT)
        return error_set(error, ERROR_FILE,
                         "%s: more than %d files; name the documentation's folder",
                         source->location, IMPORT_FILE_COUNT_LIMIT);
    return 0;
}
