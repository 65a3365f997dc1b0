#include "import/layout.h"

#include <string.h>

void layout_find(struct import *import, const struct import_source *source, const char *folder,
                 struct layout *layout)
{
    struct arena *arena = import->arena;
    *layout = (struct layout){.arena = arena, .folder = folder, .memory.arena = arena};
    if (source->url)
        layout->url =
            arena_printf(arena, "%s%s", source->url, str_ends(source->url, "/") ? "" : "/");
}

const char *layout_url(const struct layout *layout, enum generator generator, const char *path,
                       const char *slug)
{
    if (!layout->url)
        return NULL;
    if (generator == GENERATOR_NONE)
        return arena_printf(layout->arena, "%s%s", layout->url, path);
    const char *stem =
        slug ? slug : arena_copy(layout->arena, path, (size_t)(strrchr(path, '.') - path));
    return arena_printf(layout->arena, "%s%s%s", layout->url, stem,
                        layout->has_folder_urls ? "/" : ".html");
}
