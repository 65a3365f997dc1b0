/* Logged questions, counted and grouped by what they ask. */
#ifndef HPCHELP_ADMIN_GAP_GROUPS_H
#define HPCHELP_ADMIN_GAP_GROUPS_H

#include "base/map.h"
#include "kb/db.h"
#include "read/gap_line.h"

struct gap_counts {
    size_t all;
    size_t by_kind[GAP_KIND_COUNT];
};

/* One question, whatever its case, accents and punctuation. */
struct wording {
    const char *text;
    const char *lang;
    struct gap_counts counts;
    struct strings rejected; /* the answers that did not help */
    size_t order;
};

struct gap_group {
    VEC(const struct wording *) wordings; /* the most frequent first */
    struct gap_counts counts;
};

struct gap_groups {
    struct gap_group *items;
    size_t count;
};

/* Counts the question in `wordings`, and keeps nothing of `gap` itself. */
void gap_groups_count(struct map *wordings, const struct gap *gap);
/* The largest first. The index tells which words say little. */
struct gap_groups gap_groups_make(struct db *db, const struct map *wordings);

#endif
