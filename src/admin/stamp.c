#include "admin/admin.h"

#include "base/file.h"
#include "pack/text_file.h"

#include <string.h>

static int stamp(struct reader *reader, const char *path, struct error *error)
{
    struct arena *arena = reader->arena;
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const char *lang = str_until(arena, name, ".");
    if (!str_ends(name, ".md"))
        return error_set(error, ERROR_FILE, "%s: expected a translation such as es.md", path);
    if (str_eq(lang, "en"))
        return 0;
    const size_t problems_before = reader->problems.count;
    const char *english_path = arena_printf(arena, "%.*sen.md", (int)(name - path), path);
    struct text english;
    struct text text;
    if (!text_file_read(reader, english_path, "en", &english) ||
        !text_file_read(reader, path, lang, &text) || reader->problems.count > problems_before ||
        !text.body || str_eq(text.source, english.stamp))
        return 0;
    const char *content = reader_text(reader, path, lang);
    return content
               ? file_replace(arena, path, text_file_stamped(arena, content, english.stamp), error)
               : 0;
}

enum admin_status admin_stamp(const struct admin_call *call)
{
    if (!call->operands.count || call->output || call->from)
        return admin_usage("stamp takes the translated files");
    struct reader reader = {.arena = call->arena};
    struct error error = {0};
    VEC_EACH (path, &call->operands)
        if (stamp(&reader, *path, &error) < 0)
            return admin_fail(&error);
    admin_print_problems(&reader);
    return reader.problems.count ? ADMIN_BAD_INPUT : ADMIN_OK;
}
