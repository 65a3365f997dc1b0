#include "import/draft.h"

#include "base/file.h"
#include "import/html.h"
#include "import/path.h"
#include "text/encoding.h"
#include "text/unicode.h"

#include <string.h>

struct draft draft_new(struct import *import, struct layout *layout, const char *path,
                       const char *lang)
{
    return (struct draft){.import = import,
                          .arena = import->arena,
                          .layout = layout,
                          .path = path,
                          .lang = lang,
                          .body = doc_add(import->arena, NULL, DOC_GROUP),
                          .generator = layout ? layout->generator : GENERATOR_NONE};
}

void draft_warn(struct draft *draft, const char *format, ...)
{
    const char *included =
        draft->includers.count ? path_inside(draft->layout->top, draft->file) : NULL;
    va_list args;
    va_start(args, format);
    import_warn(draft->import, included ? included : draft->path, "%s",
                arena_vprintf(draft->arena, format, args));
    va_end(args);
}

const char *draft_read_file(struct arena *arena, const char *file, const char *lang,
                            const char **cause)
{
    struct arena scratch = {0};
    struct buf content = {.arena = &scratch, .limit = IMPORT_FILE_LIMIT};
    struct error error = {0};
    const char *text = NULL;
    if (file_read(file, &content, &error) < 0) {
        const char *rest = str_after(str_after(error.detail, file), ": ");
        *cause = arena_strdup(arena, rest ? rest : "cannot be read");
    } else {
        const struct dialect *dialect = dialect_of(file);
        const char *bytes = buf_text(&content);
        text = arena_strdup(arena, dialect && dialect->read == html_import
                                       ? html_decode(&scratch, bytes, content.length, NULL, lang)
                                       : encoding_decode(&scratch, bytes, content.length, lang));
        *cause = "not a text file";
    }
    arena_release(&scratch);
    return text;
}

/* Each may start a node of the tree, which costs some hundred times its one byte. */
const char *draft_refusal(struct draft *draft, const char *text)
{
    for (const char *at = text; *at; at++)
        draft->mark_count += strchr("\n<[*_`|\\", *at) != NULL;
    if (draft->mark_count <= IMPORT_MARK_LIMIT)
        return NULL;
    return arena_printf(draft->arena, "more than %d lines and signs of markup", IMPORT_MARK_LIMIT);
}

/* `target` in `folder`, whose names may be decomposed or in a legacy encoding. */
static const char *find_file(struct draft *draft, const char *folder, const char *target)
{
    struct arena *arena = draft->arena;
    const char *real = path_real(arena, arena_printf(arena, "%s/%s", folder, target));
    if (real || strlen(target) == unicode_width(target)) /* all ASCII */
        return real;
    const struct strings parts = str_split(arena, target, "/");
    VEC_EACH (part, &parts) {
        struct strings names = {0};
        struct error none = {0};
        const char *stored = *part;
        if (!file_exists(path_join(arena, folder, stored)) &&
            file_list(arena, folder, &names, &none) < 0)
            return NULL;
        VEC_EACH (name, &names)
            if (str_eq(encoding_decode(arena, *name, strlen(*name), draft->lang), *part))
                stored = *name;
        folder = path_join(arena, folder, stored);
    }
    return path_real(arena, folder);
}

/* The documentation folder may be a part of the site, so its parents are tried as the top. */
static const char *find_include(struct draft *draft, const char *target)
{
    struct arena *arena = draft->arena;
    const char *folder = draft->layout->folder;
    const char *outside = NULL;
    const char *base = *target == '/' ? folder : path_folder(arena, draft->file);
    for (const char *top = folder;; top = path_folder(arena, top)) {
        const char *real = find_file(draft, base, target);
        if (real && path_inside(draft->layout->top, real))
            return real;
        outside = outside ? outside : real;
        if (!*base)
            return outside;
        base = top;
    }
}

const char *draft_include(struct draft *draft, const char *target)
{
    if (++draft->include_count > IMPORT_INCLUDE_COUNT_LIMIT) {
        if (draft->include_count == IMPORT_INCLUDE_COUNT_LIMIT + 1)
            draft_warn(draft, "the page has more than %d includes", IMPORT_INCLUDE_COUNT_LIMIT);
        return NULL;
    }
    const char *file = draft->layout && draft->file ? find_include(draft, target) : NULL;
    const char *cause = NULL;
    const char *text = NULL;
    if (!file)
        cause = "no such file";
    else if (!path_inside(draft->layout->top, file))
        cause = "it is outside the documentation folder";
    else if (str_eq(file, draft->file) || strings_has(&draft->includers, file))
        cause = "it would include itself";
    else if (draft->includers.count >= IMPORT_INCLUDE_DEPTH_LIMIT)
        cause = "includes are nested too deep";
    else if (draft->included_bytes > IMPORT_FILE_LIMIT)
        cause = "the page includes too much text";
    else
        text = draft_read_file(draft->arena, file, draft->lang, &cause);
    if (text)
        cause = draft_refusal(draft, text);
    if (!text || cause) {
        draft_warn(draft, "'%s' is not included: %s", target, cause);
        import_blame(draft->import);
        return NULL;
    }
    map_put(&draft->layout->included, file)->value = draft->layout;
    draft->included_bytes += strlen(text);
    strings_add(draft->arena, &draft->includers, draft->file);
    draft->file = file;
    return text;
}

void draft_include_end(struct draft *draft)
{
    draft->file = draft->includers.items[--draft->includers.count];
}
