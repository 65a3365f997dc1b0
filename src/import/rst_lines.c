#include "import/rst_lines.h"

#include "base/buf.h"
#include "text/unicode.h"

#include <ctype.h>
#include <string.h>

enum { TAB_STOP = 8, SHORTEST_LOOSE_RULE = 4, OVERLINED = 256 };

struct strings rst_lines(struct arena *arena, const char *text)
{
    struct strings lines = {0};
    while (*text) {
        struct buf line = {.arena = arena};
        for (size_t column = 0; *text && *text != '\n'; text++) {
            const size_t spaces = *text == '\t' ? TAB_STOP - column % TAB_STOP : 0;
            buf_repeat(&line, " ", spaces);
            buf_add(&line, text, !spaces);
            column += spaces ? spaces : (size_t)((*text & 0xC0) != 0x80);
        }
        text += *text == '\n';
        while (line.length && isspace((unsigned char)line.bytes[line.length - 1]))
            buf_truncate(&line, line.length - 1);
        strings_add(arena, &lines, line.length ? line.bytes : "");
    }
    return lines;
}

const char *rst_line(const struct strings *lines, size_t at)
{
    return at < lines->count ? lines->items[at] : "";
}

size_t rst_indent(const char *line)
{
    return strspn(line, " ");
}

size_t rst_skip_blank(const struct strings *lines, size_t at)
{
    while (at < lines->count && !*lines->items[at])
        at++;
    return at;
}

static void add_dedented(struct arena *arena, const struct strings *lines, size_t from, size_t to,
                         size_t most, struct strings *block)
{
    for (size_t i = from; i < to; i++)
        if (*lines->items[i] && rst_indent(lines->items[i]) < most)
            most = rst_indent(lines->items[i]);
    for (size_t i = from; i < to; i++)
        strings_add(arena, block, *lines->items[i] ? lines->items[i] + most : "");
}

struct strings rst_dedent(struct arena *arena, const struct strings *lines, size_t from, size_t to)
{
    struct strings block = {0};
    add_dedented(arena, lines, from, to, SIZE_MAX, &block);
    return block;
}

struct strings rst_take_block(struct arena *arena, const struct strings *lines, size_t *at,
                              const char *first)
{
    const size_t from = *at;
    while (*at < lines->count && (!*lines->items[*at] || *lines->items[*at] == ' '))
        ++*at;
    struct strings block = {0};
    if (first)
        strings_add(arena, &block, first);
    add_dedented(arena, lines, from, *at, SIZE_MAX, &block);
    return block;
}

bool rst_is_rule(const char *line)
{
    return ispunct((unsigned char)*line) && !line[strspn(line, (const char[]){*line, '\0'})];
}

size_t rst_bullet(const char *line)
{
    static const char *const bullets[] = {"*", "-", "+", "•", "‣", "⁃"};
    for (size_t i = 0; i < COUNT_OF(bullets); i++) {
        const char *rest = str_after(line, bullets[i]);
        if (rest && (!*rest || *rest == ' '))
            return (size_t)(rest - line) + rst_indent(rest);
    }
    return 0;
}

const char *rst_field(struct arena *arena, const char *line, const char **name)
{
    const size_t length = *line == ':' ? strcspn(line + 1, ":`") : 0;
    const char *end = line + 1 + length;
    if (!length || line[1] == ' ' || *end != ':' || (end[1] && end[1] != ' '))
        return NULL;
    *name = arena_copy(arena, line + 1, length);
    return end + 1 + rst_indent(end + 1);
}

static bool underlines(const char *rule, const char *text)
{
    return rst_is_rule(rule) && *text && !rst_is_rule(text) && !str_eq(rule, "::") &&
           (strlen(rule) >= SHORTEST_LOOSE_RULE || strlen(rule) >= unicode_width(text));
}

struct rst_title rst_title_at(const struct strings *lines, size_t at)
{
    const char *first = rst_line(lines, at);
    const char *second = rst_line(lines, at + 1);
    const char *third = rst_line(lines, at + 2);
    if (rst_is_rule(first) && *first == *third && underlines(third, second + rst_indent(second)))
        return (struct rst_title){second + rst_indent(second), OVERLINED + *first, 3};
    if (*first != ' ' && !str_after(first, ".. ") && underlines(second, first))
        return (struct rst_title){first, *second, 2};
    return (struct rst_title){0};
}

const char *rst_name(struct arena *arena, const char *name)
{
    const struct strings words = str_split(arena, unicode_fold(arena, name), " \n");
    return strings_join(arena, &words, " ");
}

static void read_target(struct arena *arena, const char *text, struct rst_markup *markup)
{
    const bool is_quoted = *text == '`';
    const char *end = strchrnul(text + is_quoted, is_quoted ? '`' : ':');
    while (!is_quoted && *end && end[1] && end[1] != ' ')
        end = strchrnul(end + 1, ':');
    if (!*end || end[is_quoted] != ':')
        return;
    markup->target =
        rst_name(arena, arena_copy(arena, text + is_quoted, (size_t)(end - text) - is_quoted));
    markup->rest = end + is_quoted + 1;
}

static void read_directive(struct arena *arena, const char *text, struct rst_markup *markup)
{
    const char *end = strstr(text, "::");
    if (!end || (end[2] && end[2] != ' ') || !isalnum((unsigned char)*text))
        return;
    const char *name = rst_name(arena, arena_copy(arena, text, (size_t)(end - text)));
    markup->directive = strchr(name, ' ') ? NULL : name;
    markup->rest = end + 2;
}

bool rst_markup(struct arena *arena, const char *line, struct rst_markup *markup)
{
    if (str_after(line, "__ ")) {
        *markup = (struct rst_markup){.target = "_", .rest = line + strlen("__ ")};
        return true;
    }
    if (!str_after(line, ".. ") && !str_eq(line, ".."))
        return false;
    const char *text = line + 2 + rst_indent(line + 2);
    const char *end = *text ? strchr(text + 1, *text == '[' ? ']' : '|') : NULL;
    *markup = (struct rst_markup){.rest = ""};
    if (*text == '_') {
        read_target(arena, text + 1, markup);
    } else if (*text == '[' && end && !memchr(text, ' ', (size_t)(end - text))) {
        markup->footnote = arena_copy(arena, text + 1, (size_t)(end - text) - 1);
        markup->rest = end + 1;
    } else if (*text == '|' && end) {
        markup->substitution =
            rst_name(arena, arena_copy(arena, text + 1, (size_t)(end - text) - 1));
        read_directive(arena, end + 1 + rst_indent(end + 1), markup);
    } else {
        read_directive(arena, text, markup);
    }
    markup->rest += rst_indent(markup->rest);
    return true;
}
