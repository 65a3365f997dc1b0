#include "web/robots.h"

#include "web/address.h"

#include <string.h>

struct robots robots_read(struct arena *arena, const char *text)
{
    struct robots ours = {0};
    struct robots general = {0};
    bool is_named = false;
    bool is_ours = false;
    bool is_general = false;
    bool has_rules = false; /* so the next agent starts another group */
    const struct strings lines = str_split(arena, text, "\n");
    VEC_EACH (line, &lines) {
        const char *key = str_trim(arena, str_until(arena, *line, ":"));
        const char *colon = strchr(*line, ':');
        const char *value = str_trim(arena, str_until(arena, colon ? colon + 1 : "", "#"));
        const bool allows = strcasecmp(key, "allow") == 0;
        if (strcasecmp(key, "sitemap") == 0) {
            strings_add(arena, &general.sitemaps, value);
        } else if (strcasecmp(key, "user-agent") == 0) {
            is_ours =
                (is_ours && !has_rules) || !strcasecmp(str_until(arena, value, "/"), "hpchelp");
            is_general = (is_general && !has_rules) || str_eq(value, "*");
            is_named |= is_ours;
            has_rules = false;
        } else if (allows || strcasecmp(key, "disallow") == 0) {
            const struct robots_rule rule = {address_escape(arena, value), allows};
            has_rules = true;
            if (*value && is_ours)
                *VEC_ADD(arena, &ours.rules) = rule;
            if (*value && is_general)
                *VEC_ADD(arena, &general.rules) = rule;
        }
    }
    ours.sitemaps = general.sitemaps;
    return is_named ? ours : general;
}

/* A pattern fits the start of a path; `*` is any text and a last `$` is the end. */
static bool fits(const char *pattern, const char *path)
{
    const char *star = NULL;
    const char *resumed = NULL;
    while (*pattern && !(str_eq(pattern, "$") && !*path)) {
        if (*pattern == '*') {
            star = ++pattern;
            resumed = path;
        } else if (*path == *pattern) {
            pattern++;
            path++;
        } else if (star && *resumed) {
            pattern = star;
            path = ++resumed;
        } else {
            return false;
        }
    }
    return true;
}

bool robots_allow(const struct robots *robots, const char *path)
{
    size_t longest = 0;
    bool allows = true;
    VEC_EACH (rule, &robots->rules) {
        const size_t length = strlen(rule->pattern);
        if ((length > longest || (length == longest && rule->allows)) &&
            fits(rule->pattern, path)) {
            longest = length;
            allows = rule->allows;
        }
    }
    return allows;
}
