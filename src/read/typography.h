/* The dashes, quotes and spaces that word processors and web pages put in place of plain ones. */
#ifndef HPCHELP_READ_TYPOGRAPHY_H
#define HPCHELP_READ_TYPOGRAPHY_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

struct oddity {
    size_t start;
    size_t end;
    int32_t character;
    const char *plain; /* what was meant; "" for an invisible character */
};

struct oddities {
    struct oddity *items;
    size_t count;
};

/* Those in a line of options or a shell word, outside plain quotes and before any comment. A dash
 * counts in an option's name and between digits. The search starts at byte `from`. */
struct oddities typography_find(struct arena *arena, const char *text, size_t from);

#endif
