/* Putting a fetched index in the place of the one in use, while others read it. */
#ifndef HPCHELP_ADMIN_REPLACE_H
#define HPCHELP_ADMIN_REPLACE_H

#include "base/error.h"

#include <stdbool.h>

struct replacement {
    struct arena *arena;
    const char *path;
    const char *origin; /* what a message calls the new index */
    const char *bytes;
    size_t length;

    bool was_same;        /* set if `path` held these bytes already */
    const char *previous; /* set to where the old index is kept, if it is */
};

/* Checks the bytes, keeps the old index as PATH.previous and renames the new one to PATH.
 * Runs on the same path take turns. On failure PATH is as it was. */
int replace_index(struct replacement *replacement, struct error *error);
/* Removes the draft that a killed run left beside `path`. */
void replace_sweep(struct arena *arena, const char *path);

#endif
