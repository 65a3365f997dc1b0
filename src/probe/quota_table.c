/* The table of `quota` and `lfs quota`: a heading, column titles, and for each file system its
 * name, then use, soft limit, hard limit and grace time for space and again for files. */
#include "probe/quota.h"

#include <string.h>

enum { NUMBERS = 3, MIN_CELLS = 2 * NUMBERS, MAX_CELLS = MIN_CELLS + 2, TITLES = MAX_CELLS + 1 };

struct table_reader {
    const struct snapshot *snapshot;
    int64_t (*read_grace)(const char *text, int64_t now);
    struct quota heading; /* its name is NULL before the first */
    bool has_titles;
    struct strings names; /* of a row whose numbers come on the next line */
};

static const struct {
    const char *word;
    enum owner owner;
} owners[] = {
    {"user ", OWNER_USER}, {"usr ", OWNER_USER},        {"group ", OWNER_GROUP},
    {"grp ", OWNER_GROUP}, {"project ", OWNER_PROJECT}, {"prj ", OWNER_PROJECT},
};

static bool read_heading(struct table_reader *reader, const char *line)
{
    for (size_t i = 0; i < COUNT_OF(owners); i++) {
        const char *name = str_after(str_after(line, "Disk quotas for "), owners[i].word);
        const char *end = name ? strstr(name, " (") : NULL;
        if (!end)
            continue;
        name += *name == '#';
        reader->heading =
            (struct quota){.owner = owners[i].owner,
                           .name = arena_copy(reader->snapshot->arena, name, (size_t)(end - name))};
        reader->has_titles = false;
        return true;
    }
    return false;
}

static bool are_titles(const struct strings *words)
{
    static const char *const units[] = {"blocks", "kbytes", "space", "used", NULL};
    return words->count == TITLES && str_eq(words->items[0], "Filesystem") &&
           str_listed(units, words->items[1]) && str_ends(words->items[2], "quota") &&
           str_ends(words->items[3], "limit") && str_eq(words->items[NUMBERS + 2], "files");
}

static int64_t read_amount(const char *text, enum metric metric)
{
    return metric == METRIC_SPACE ? units_parse_size(text, KIB) : units_parse_count(text);
}

/* The star after a use is not to be trusted, and brackets mark an incomplete one. */
static bool read_numbers(struct arena *arena, const char *const *cells, enum metric metric,
                         struct gauge *gauge)
{
    const bool is_partial = cells[0][0] == '[';
    *gauge = gauge_of(read_amount(str_until(arena, cells[0] + is_partial, "*]"), metric));
    gauge->is_partial = is_partial;
    gauge->soft = quota_limit(read_amount(cells[1], metric));
    gauge->hard = quota_limit(read_amount(cells[2], metric));
    return gauge->used >= 0 && gauge->used != UNLIMITED && gauge->soft > 0 && gauge->hard > 0;
}

/* `quota` without -p leaves a grace time blank unless it runs, and never writes it as a number. */
static bool read_cells(const struct table_reader *reader, const char *const *cells, size_t count,
                       struct quota *quota)
{
    struct arena *arena = reader->snapshot->arena;
    struct gauge *space = &quota->gauges[METRIC_SPACE];
    struct gauge *files = &quota->gauges[METRIC_FILES];
    const bool is_number = units_parse_count(str_until(arena, cells[NUMBERS], "*")) != UNKNOWN;
    const bool has_first = count == MAX_CELLS || (count > MIN_CELLS && !is_number);
    const size_t second = has_first ? NUMBERS + 1 : NUMBERS;
    const bool has_last = count > second + NUMBERS;
    if (!read_numbers(arena, cells, METRIC_SPACE, space) ||
        !read_numbers(arena, cells + second, METRIC_FILES, files) ||
        (has_last && count < MAX_CELLS && units_parse_count(cells[count - 1]) != UNKNOWN))
        return false;
    if (has_first)
        space->grace = reader->read_grace(cells[NUMBERS], reader->snapshot->now);
    if (has_last)
        files->grace = reader->read_grace(cells[count - 1], reader->snapshot->now);
    return true;
}

/* False if the line is neither a row nor the name of the next. */
static bool read_row(struct table_reader *reader, const struct strings *words, struct quotas *found)
{
    struct arena *arena = reader->snapshot->arena;
    const bool is_continued = reader->names.count > 0;
    for (size_t i = 0; i < words->count; i++) {
        const size_t left = words->count - i;
        const bool starts_numbers = strchr("0123456789[", words->items[i][0]);
        if (reader->names.count && starts_numbers && left >= MIN_CELLS && left <= MAX_CELLS) {
            struct quota quota = reader->heading;
            quota.where = strings_join(arena, &reader->names, " ");
            reader->names = (struct strings){0};
            if (!read_cells(reader, words->items + i, left, &quota))
                return false;
            *VEC_ADD(arena, found) = quota;
            return true;
        }
        strings_add(arena, &reader->names, words->items[i]);
    }
    return !is_continued && words->count < MIN_CELLS;
}

bool quota_parse_table(const struct snapshot *snapshot, const char *output,
                       int64_t (*read_grace)(const char *text, int64_t now), bool only_first,
                       struct quotas *found)
{
    struct table_reader reader = {.snapshot = snapshot, .read_grace = read_grace};
    const struct strings lines = str_split(snapshot->arena, output, "\n");
    VEC_EACH (line, &lines) {
        if (read_heading(&reader, *line) || !reader.heading.name)
            continue;
        const struct strings words = str_split(snapshot->arena, *line, " \t");
        if (reader.has_titles ? !read_row(&reader, &words, found) : !are_titles(&words))
            return false;
        reader.has_titles = true;
        if (only_first && found->count)
            return true;
    }
    return reader.heading.name && !reader.names.count;
}
