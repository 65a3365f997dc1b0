#include "record/shape.h"

#include "text/unicode.h"

#include <ctype.h>
#include <string.h>

/* Narrow enough that sums and products of a few cannot overflow. */
const struct range shape_count = {UNKNOWN, INT64_C(1) << 32, UNKNOWN, false};
const struct range shape_bound = {UNKNOWN, INT64_C(1) << 32, UNKNOWN, true};
const struct range shape_size = {UNKNOWN, INT64_C(1) << 60, UNKNOWN, true};
const struct range shape_time = {UNKNOWN, INT64_C(1) << 36, UNKNOWN, false};
const struct range shape_tally = {0, INT32_MAX, 0, false};
const struct range shape_code = {INT32_MIN, INT32_MAX, 0, false};

static bool is_made_of(const char *text, const char *signs)
{
    for (const char *at = text; *at; at++)
        if (isascii(*at) && !isalnum((unsigned char)*at) && !strchr(signs, *at))
            return false;
    return *text && *text != '-';
}

bool shape_is_word(const char *text)
{
    return is_made_of(text, "_-.@+");
}

bool shape_is_job_id(const char *text)
{
    return isdigit((unsigned char)*text) && is_made_of(text, "_-.@+[],:%");
}

bool shape_is_site_path(const char *text)
{
    struct arena arena = {0};
    const bool fits = is_made_of(site_expand_path(&arena, text, "home", "user"), "_-.@+/=,:%");
    arena_release(&arena);
    return fits;
}

bool shape_is_url(const char *text)
{
    return is_made_of(text, "_-.@+/:%?=#~,&");
}

const char *shape_printable(struct arena *arena, const char *text)
{
    struct buf kept = {.arena = arena};
    while (*text) {
        const size_t length = strcspn(text, "\t\n");
        const size_t breaks = strspn(text + length, "\t\n");
        buf_puts(&kept, unicode_printable(arena, arena_copy(arena, text, length)));
        buf_add(&kept, text + length, breaks);
        text += length + breaks;
    }
    return buf_text(&kept);
}
