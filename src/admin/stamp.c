#include "admin/admin.h"

#include "base/file.h"
#include "import/path.h"
#include "pack/pack.h"
#include "pack/text_file.h"

#include <string.h>

/* The stamp of the core answer that a site's folder stands for, or NULL. */
static const char *core_stamp(struct arena *arena, const struct library *core, const char *folder)
{
    const char *real = path_real(arena, folder);
    const struct entry *entry =
        real ? library_find(core, LAYER_CORE, strrchr(real, '/') + 1) : NULL;
    const struct text *english = entry ? entry_text(entry, "en") : NULL;
    return english && !pack_is_core(arena, arena_printf(arena, "%s/..", real))
               ? text_file_stamp(arena, english)
               : NULL;
}

static int stamp(struct reader *reader, const struct library *core, const char *path,
                 struct error *error)
{
    struct arena *arena = reader->arena;
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const char *folder = arena_printf(arena, "%.*s.", (int)(name - path), path);
    const char *lang = str_until(arena, name, ".");
    if (!str_ends(name, ".md"))
        return error_set(error, ERROR_FILE, "%s: expected a text such as es.md", path);
    const size_t problems_before = reader->problems.count;
    const char *english_path = arena_printf(arena, "%.*sen.md", (int)(name - path), path);
    struct text english = {0};
    struct text text;
    if (!str_eq(lang, "en") && file_exists(english_path))
        text_file_read(reader, english_path, "en", &english);
    if (!text_file_read(reader, path, lang, &text) || reader->problems.count > problems_before ||
        !text.body)
        return 0;
    const char *original = reader_text(reader, path, lang);
    const char *content = original;
    const char *of_core = core_stamp(arena, core, folder);
    if (content && english.body && !str_eq(text.source, english.stamp))
        content = text_file_stamped(arena, content, "source", english.stamp);
    if (content && of_core && !str_eq(text.core, of_core))
        content = text_file_stamped(arena, content, "core", of_core);
    return content != original ? file_replace(arena, file_target(arena, path), content, error) : 0;
}

enum admin_status admin_stamp(const struct admin_call *call)
{
    if (!call->operands.count)
        return admin_usage("stamp takes the files that you have compared");
    struct reader reader = {.arena = call->arena};
    struct library core = {0};
    struct error error = {0};
    if (admin_load_index(call->arena, admin_core_index(call->arena, NULL), &core, &error) < 0)
        return admin_fail(&error);
    VEC_EACH (path, &call->operands)
        if (stamp(&reader, &core, *path, &error) < 0)
            return admin_fail(&error);
    admin_print_problems(&reader);
    return reader.problems.count ? ADMIN_BAD_INPUT : ADMIN_OK;
}
