#include "import/path.h"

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
