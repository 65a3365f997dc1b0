#include "model/ssh.h"

#include <ctype.h>
#include <string.h>

enum { MAX_HOST_LENGTH = 253 };

bool host_is_valid(const char *name)
{
    if (!name || !isalnum((unsigned char)*name) || strlen(name) > MAX_HOST_LENGTH)
        return false;
    for (const char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr("._-", *at))
            return false;
    return true;
}

static bool is_label_of(const char *label, const char *name)
{
    const size_t length = strlen(label);
    return !strchr(label, '.') && strncasecmp(label, name, length) == 0 && name[length] == '.';
}

bool host_is_same(const char *a, const char *b)
{
    return a && b && (strcasecmp(a, b) == 0 || is_label_of(a, b) || is_label_of(b, a));
}

const char *route_key(struct arena *arena, struct route route)
{
    return arena_printf(arena, "%s>%s:%s", route.from ? route.from : "", route.to ? route.to : "",
                        route.folder ? route.folder : "");
}

static const char *take_part(struct arena *arena, const char **cursor, const char *stop)
{
    const char *part = str_until(arena, *cursor, stop);
    *cursor += strlen(part);
    *cursor += **cursor != '\0';
    return *part ? part : NULL;
}

struct route route_of_key(struct arena *arena, const char *key)
{
    struct route route = {.from = take_part(arena, &key, ">")};
    route.to = take_part(arena, &key, ":");
    route.folder = take_part(arena, &key, "");
    return route;
}
