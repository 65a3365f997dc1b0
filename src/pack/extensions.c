#include "pack/extensions.h"

#include "base/buf.h"

#include <string.h>

enum { MIN_FENCE = 3 };

static const char opening[] = "<!--hpchelp ";

const char *extensions_hide(struct reader *reader, struct place start, const char *text)
{
    const struct strings lines = str_lines(reader->arena, text);
    struct buf hidden = {.arena = reader->arena};
    const char *fence = NULL;
    struct place fence_place = start;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        const char *content = line + strspn(line, " \t");
        const size_t marks = strspn(content, *content == '~' ? "~" : "`");
        if (fence) {
            if (str_after(content, fence) && !content[marks + strspn(content + marks, " \t")])
                fence = NULL;
        } else if (marks >= MIN_FENCE && !strchr(content + marks, '`')) {
            fence = arena_copy(reader->arena, content, marks);
            fence_place.line = start.line + i;
        } else if (*content == '|' || str_after(content, ":::")) {
            buf_printf(&hidden, "%.*s%s%s -->\n", (int)(content - line), line, opening, content);
            continue;
        }
        buf_printf(&hidden, "%s\n", line);
    }
    if (fence)
        reader_problem(reader, fence_place, "this block is never closed with %s", fence);
    return buf_text(&hidden);
}

const char *extensions_reveal(struct arena *arena, const char *html)
{
    const char *line = str_after(str_trim(arena, html), opening);
    if (!line || !str_ends(line, "-->"))
        return NULL;
    return str_trim(arena, arena_copy(arena, line, strlen(line) - strlen("-->")));
}

struct strings extensions_cells(struct arena *arena, const char *row)
{
    struct strings cells = {0};
    if (strchr(row, '-') && !row[strspn(row, "|-: ")])
        return cells;
    for (const char *at = row + 1; *at;) {
        struct buf cell = {.arena = arena};
        for (; *at && *at != '|'; at++) {
            if (at[0] == '\\' && at[1] == '|')
                at++;
            buf_putc(&cell, *at);
        }
        strings_add(arena, &cells, str_trim(arena, buf_text(&cell)));
        at += *at == '|';
    }
    return cells;
}
