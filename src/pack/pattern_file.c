#include "pack/pattern_file.h"

#include "read/matcher.h"

/* `last` is the role of the line before, or ROLE_AFTER at the start. */
static bool check_line(struct reader *reader, struct place place, const char *line, enum role *last)
{
    struct pattern pattern = {0};
    if (!pattern_parse(line, &pattern)) {
        const struct strings roles = strings_of(reader->arena, pattern_role_names);
        reader_unknown(reader, place, "role", str_until(reader->arena, line, " \t"), &roles);
        return false;
    }
    const char *problem = pattern.role == ROLE_AFTER && *last == ROLE_AFTER
                              ? "one 'after' may follow a pattern, as its condition"
                              : matcher_problem(reader->arena, pattern.text);
    *last = pattern.role;
    if (problem)
        reader_problem(reader, place, "not a valid pattern: %s", problem);
    return !problem;
}

struct strings pattern_file_read(struct reader *reader, const char *path)
{
    struct strings patterns = {0};
    const char *text = reader_text(reader, path, NULL);
    const struct strings lines = str_lines(reader->arena, text ? text : "");
    enum role last = ROLE_AFTER;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = str_trim(reader->arena, lines.items[i]);
        if (*line && *line != '#' && check_line(reader, (struct place){path, i + 1}, line, &last))
            strings_add(reader->arena, &patterns, line);
    }
    return patterns;
}
