#include "import/path.h"

#include "base/buf.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(struct arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? arena_copy(arena, path, (size_t)(slash - path)) : "";
}

const char *path_stem(struct arena *arena, const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot ? arena_copy(arena, path, (size_t)(dot - path)) : path;
}

const char *path_join(struct arena *arena, const char *folder, const char *name)
{
    const bool needs_slash = *folder && *name && !str_ends(folder, "/");
    return arena_printf(arena, "%s%s%s", folder, needs_slash ? "/" : "", name);
}

const char *path_real(struct arena *arena, const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) ? arena_strdup(arena, real) : NULL;
}

const char *path_inside(const char *folder, const char *path)
{
    const char *rest = str_after(path, folder);
    if (!rest || !*rest || !*folder || str_ends(folder, "/"))
        return rest;
    return *rest == '/' ? rest + 1 : NULL;
}

const char *path_simplify(struct arena *arena, const char *path)
{
    const struct strings parts = str_split(arena, path, "/");
    struct strings kept = {0};
    VEC_EACH (part, &parts) {
        if (str_eq(*part, ".."))
            kept.count -= kept.count > 0;
        else if (!str_eq(*part, "."))
            strings_add(arena, &kept, *part);
    }
    return strings_join(arena, &kept, "/");
}

const char *path_escape(struct arena *arena, const char *path)
{
    struct buf escaped = {.arena = arena};
    for (; *path; path++) {
        if (isalnum((unsigned char)*path) || strchr("/-._~+,@=", *path))
            buf_putc(&escaped, *path);
        else
            buf_printf(&escaped, "%%%02X", (unsigned char)*path);
    }
    return buf_text(&escaped);
}

const char *path_unescape(struct arena *arena, const char *path)
{
    enum { HEXADECIMAL = 16 };
    struct buf plain = {.arena = arena};
    for (; *path; path++) {
        const bool is_escape =
            *path == '%' && isxdigit((unsigned char)path[1]) && isxdigit((unsigned char)path[2]);
        if (is_escape)
            buf_putc(&plain, (char)strtol((char[]){path[1], path[2], 0}, NULL, HEXADECIMAL));
        else
            buf_putc(&plain, *path);
        path += is_escape ? 2 : 0;
    }
    return buf_text(&plain);
}
