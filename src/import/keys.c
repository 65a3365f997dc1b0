#include "import/keys.h"

#include "base/buf.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <yaml.h>

enum { DEPTH_LIMIT = 24, NAME_LIMIT = 200, KEY_LIMIT = 50000 };

struct level {
    const char *path;
    const char *name; /* the key that waits for its value */
    bool is_mapping;
    size_t serial;
};

static const char *path_with(struct arena *arena, const char *path, const char *name)
{
    return name ? arena_printf(arena, "%s%s%.*s", path, *path ? "." : "", NAME_LIMIT, name) : path;
}

static void add_scalar(struct arena *arena, struct keys *keys, struct level *level,
                       const char *text)
{
    if (level->is_mapping && !level->name) {
        level->name = text;
        return;
    }
    *VEC_ADD(arena, keys) =
        (struct key){path_with(arena, level->path, level->name), level->name, text, level->serial};
    level->name = NULL;
}

struct keys keys_from_yaml(struct arena *arena, const char *text)
{
    struct keys keys = {0};
    struct level levels[DEPTH_LIMIT + 1] = {{.path = ""}};
    size_t depth = 0;
    size_t serial = 0;
    yaml_parser_t parser;
    yaml_event_t event;
    if (!yaml_parser_initialize(&parser))
        return keys;
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
    while (depth < DEPTH_LIMIT && keys.count + serial < KEY_LIMIT &&
           yaml_parser_parse(&parser, &event)) {
        const yaml_event_type_t type = event.type;
        struct level *level = &levels[depth];
        if (type == YAML_SCALAR_EVENT) {
            add_scalar(arena, &keys, level, str_trim(arena, (const char *)event.data.scalar.value));
        } else if (type == YAML_ALIAS_EVENT) {
            add_scalar(arena, &keys, level, "");
        } else if (type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT) {
            levels[++depth] = (struct level){path_with(arena, level->path, level->name), NULL,
                                             type == YAML_MAPPING_START_EVENT, ++serial};
            level->name = NULL;
        } else if (depth && (type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT)) {
            depth--;
        }
        yaml_event_delete(&event);
        if (type == YAML_STREAM_END_EVENT)
            break;
    }
    yaml_parser_delete(&parser);
    return keys;
}

/* A word or a quoted text, stepping past it. NULL if neither starts here. */
static const char *scan_token(struct arena *arena, const char **cursor)
{
    const char *at = *cursor;
    struct buf token = {.arena = arena};
    if (*at == '"' || *at == '\'' || *at == '`') {
        const char quote = *at++;
        for (; *at && *at != quote && *at != '\n'; at++) {
            at += quote != '\'' && at[0] == '\\' && at[1];
            buf_putc(&token, *at);
        }
        at += *at == quote;
    } else {
        for (; isalnum((unsigned char)*at) || (*at && strchr("_-.", *at)); at++)
            buf_putc(&token, *at);
    }
    const bool is_token = at > *cursor;
    *cursor = at;
    return is_token ? buf_text(&token) : NULL;
}

struct keys keys_from_assignments(struct arena *arena, const char *text)
{
    struct keys keys = {0};
    const char *table = "";
    size_t serial = 0;
    bool starts_line = true;
    for (const char *at = text; *at && keys.count < KEY_LIMIT;) {
        const char *name = NULL;
        if (*at == '#' || (at[0] == '/' && at[1] == '/')) {
            at += strcspn(at, "\n");
        } else if (starts_line && *at == '[' && isalpha((unsigned char)at[1 + (at[1] == '[')])) {
            at += strspn(at, "[");
            table = arena_printf(arena, "%.*s", NAME_LIMIT, scan_token(arena, &at));
            serial++;
        } else if ((name = scan_token(arena, &at))) {
            at += strspn(at, " \t");
            const bool assigns = *at == '=' || *at == ':';
            at += assigns ? 1 + strspn(at + 1, " \t\n") : 0;
            const char *value = assigns ? scan_token(arena, &at) : NULL;
            if (value)
                *VEC_ADD(arena, &keys) =
                    (struct key){path_with(arena, table, name), name, value, serial};
            starts_line = false;
        } else {
            starts_line = *at == '\n' || (starts_line && isblank((unsigned char)*at));
            at++;
        }
    }
    return keys;
}

const char *keys_get(const struct keys *keys, const char *path)
{
    VEC_EACH (key, keys)
        if (*key->value && strcasecmp(key->path, path) == 0)
            return key->value;
    return NULL;
}

const char *keys_named(const struct keys *keys, const char *name)
{
    VEC_EACH (key, keys)
        if (key->name && strcasecmp(key->name, name) == 0)
            return key->value;
    return NULL;
}

bool keys_is_true(const char *value)
{
    return value && (strcasecmp(value, "true") == 0 || strcasecmp(value, "yes") == 0);
}

bool keys_is_false(const char *value)
{
    return value && (strcasecmp(value, "false") == 0 || strcasecmp(value, "no") == 0);
}
