/* The plain values of a generator's configuration or of front matter. Reading is lenient: what is
 * not understood is passed over, and nothing is run. */
#ifndef HPCHELP_IMPORT_KEYS_H
#define HPCHELP_IMPORT_KEYS_H

#include "base/str.h"

struct key {
    const char *path; /* the keys that lead to it, joined by dots; lists add nothing */
    const char *name; /* its own key, or NULL for an item of a list */
    const char *value;
    size_t owner; /* the same for all values of one mapping */
};

struct keys {
    struct key *items;
    size_t count;
};

struct keys keys_from_yaml(struct arena *arena, const char *text);
/* Each `name = value` or `name: value` whose value is quoted or a word: enough of TOML, and of the
 * literals in Python and JavaScript. A [table] heads the paths that follow. */
struct keys keys_from_assignments(struct arena *arena, const char *text);
/* The first value at `path`, in whatever case, or NULL. */
const char *keys_get(const struct keys *keys, const char *path);
/* The first value whose own key is `name`, or NULL. */
const char *keys_named(const struct keys *keys, const char *name);
bool keys_is_true(const char *value);
bool keys_is_false(const char *value);

#endif
