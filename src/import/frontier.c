#include "import/frontier.h"

#include "import/html.h"
#include "import/path.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_PATH = 1000, LONGEST_EXTENSION = 6 };

bool frontier_owns(const struct frontier *frontier, struct address *address)
{
    if (!str_eq(address->host, frontier->start.host))
        return false;
    address->is_secure = frontier->start.is_secure;
    address->login = "";
    return true;
}

/* "gcc-12.3" is a page; "job.sh" is a download. */
static bool is_page_name(const char *name)
{
    static const char *const extensions[] = {"html", "htm", "xhtml", "shtml",
                                             "php",  "asp", "aspx",  "jsp"};
    static const char *const wiki_tools[] = {"Special:", "Talk:", "User:", "File:", "Template:"};
    for (size_t i = 0; i < COUNT_OF(wiki_tools); i++)
        if (str_after(name, wiki_tools[i]))
            return false;
    const char *dot = strrchr(name, '.');
    if (!dot || !isalpha((unsigned char)dot[1]) || strlen(dot + 1) > LONGEST_EXTENSION)
        return true;
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (strcasecmp(dot + 1, extensions[i]) == 0)
            return true;
    return false;
}

/* A query gives endless views of one page, unless the site names its pages by it, as in
 * doku.php?id=start. */
static bool names_page(const struct frontier *frontier, const char *query)
{
    const size_t key = strcspn(query, "=");
    return !strchr(query, '&') && query[key] && strncmp(query, frontier->start.query, key + 1) == 0;
}

static struct address copy_of(struct arena *arena, const struct address *address)
{
    return (struct address){address->is_secure,
                            "",
                            arena_strdup(arena, address->host),
                            arena_strdup(arena, address->path),
                            arena_strdup(arena, address->query),
                            ""};
}

bool frontier_add(struct frontier *frontier, struct visit visit)
{
    struct address *address = &visit.address;
    if (!frontier_owns(frontier, address) || !str_after(address->path, frontier->folder))
        return false;
    if (!visit.cause && !names_page(frontier, address->query))
        address->query = "";
    struct arena scratch = {0};
    const char *key = arena_printf(&scratch, "%s%s", address->path, address->query);
    const bool is_contents = str_eq(path_name(address->path), "toc.html"); /* only for its links */
    const bool is_wanted =
        !map_get(&frontier->seen, key) && strlen(key) <= LONGEST_PATH &&
        is_page_name(path_name(address->path)) &&
        (is_contents || !html_is_generated(&scratch, address->path + strlen(frontier->folder)));
    if (is_wanted && (frontier->queue.count >= FRONTIER_LIMIT || visit.hops > FRONTIER_MAX_HOPS)) {
        frontier->is_cut = true;
    } else if (is_wanted) {
        struct arena *arena = frontier->arena;
        map_put(&frontier->seen, arena_strdup(arena, key))->value = frontier;
        if (robots_allow(&frontier->robots, key)) {
            struct visit *kept = arena_alloc(arena, sizeof *kept);
            *kept = (struct visit){copy_of(arena, address), visit.hops, visit.cause};
            *VEC_ADD(arena, &frontier->queue) = kept;
        } else {
            frontier->forbidden++;
        }
    }
    arena_release(&scratch);
    return true;
}
