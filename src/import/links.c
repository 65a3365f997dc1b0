#include "import/links.h"

#include "import/dialect.h"
#include "import/path.h"

#include <string.h>

struct links {
    struct arena *arena;
    struct map pages; /* by path, and by path without its extension */
    const struct site_page *page;
};

static const struct site_page *find_page(const struct links *links, const char *target)
{
    struct arena *arena = links->arena;
    target = path_unescape(arena, target);
    const char *near = path_join(arena, path_folder(arena, links->page->path), target);
    const struct site_page *page = map_get(&links->pages, path_simplify(arena, near));
    return page ? page : map_get(&links->pages, path_simplify(arena, target));
}

static const char *resolve(const struct links *links, const char *address)
{
    struct arena *arena = links->arena;
    const char *base = links->page->url;
    const char *target = str_until(arena, address, "#?");
    if (import_is_address(address) || str_after(address, "mailto:") || str_after(address, "ftp://"))
        return strstr(address, "{{") ? "" : address;
    if (!*target || strpbrk(target, ":{@"))
        return "";
    const char *rest = address + strlen(target);
    const struct site_page *page = find_page(links, target);
    if (page)
        return page->url ? arena_printf(arena, "%s%s", page->url, rest) : "";
    const struct dialect *dialect = dialect_of(target);
    if (!base || (dialect && dialect->generator != GENERATOR_NONE))
        return "";
    const char *host = strstr(base, "//") + 2;
    const char *path = host + strcspn(host, "/");
    if (str_after(target, "//"))
        return arena_printf(arena, "https:%s", address);
    path = *target == '/' ? target : path_join(arena, path_folder(arena, path), target);
    path = path_simplify(arena, path);
    return arena_printf(arena, "%.*s/%s%s%s", (int)(host + strcspn(host, "/") - base), base, path,
                        *path && str_ends(target, "/") ? "/" : "", rest);
}

static void resolve_all(const struct links *links, struct doc *doc)
{
    if (doc->kind == DOC_LINK) {
        doc->info = resolve(links, doc->info);
        doc->kind = *doc->info ? DOC_LINK : DOC_EMPHASIS;
    }
    VEC_EACH (child, &doc->children)
        resolve_all(links, *child);
}

void links_resolve(struct arena *arena, const struct site_pages *pages)
{
    struct links links = {.arena = arena, .pages.arena = arena};
    VEC_EACH (page, pages) {
        map_put(&links.pages, page->path)->value = page;
        map_put(&links.pages, path_stem(arena, page->path))->value = page;
    }
    VEC_EACH (page, pages) {
        links.page = page;
        VEC_EACH (section, &page->sections)
            resolve_all(&links, section->body);
    }
}
