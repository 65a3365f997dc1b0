#include "import/md.h"

#include <ctype.h>
#include <string.h>

enum { TAB_STOP = 4, MIN_FENCE = 3, MAX_ITEM_DIGITS = 9 };

const char *md_clean(struct arena *arena, const char *text)
{
    static const char *const invisible[] = {"\u200B", "\u2060", "\u00AD"};
    char *clean = arena_strdup(arena, text);
    char *out = clean;
    while (*text) {
        const unsigned char byte = (unsigned char)*text;
        const char *rest = NULL;
        if (byte == 0xC2 || byte == 0xE2) {
            if ((rest = str_after(text, "\u00A0")))
                *out++ = ' ';
            for (size_t i = 0; !rest && i < COUNT_OF(invisible); i++)
                rest = str_after(text, invisible[i]);
        }
        const char *colour = byte == '\033' ? str_after(text, "\033[") : NULL;
        if (colour)
            rest = str_after(colour + strspn(colour, "0123456789;"), "m");
        if (!rest && (byte >= ' ' || byte == '\n' || byte == '\t'))
            *out++ = *text;
        text = rest ? rest : text + 1;
    }
    *out = '\0';
    return clean;
}

const char *md_find(struct md *md, const char *text, const char *needle, size_t limit)
{
    const size_t length = strlen(needle);
    size_t i = 0;
    for (; md->wasted < MD_PATIENCE && i < limit && text[i]; i++)
        if (text[i] == *needle && strncmp(text + i, needle, length) == 0)
            return text + i;
    md->wasted += i;
    return NULL;
}

const char *md_skip_code(struct md *md, const char *text)
{
    const size_t ticks = strspn(text, "`");
    const char *start = text + ticks;
    const char *at = start;
    while (md->wasted < MD_PATIENCE && *at && *at != '\n') {
        const size_t run = strspn(at, "`");
        if (run == ticks)
            return at + run;
        at += run + strcspn(at + run, "`\n");
    }
    md->wasted += (size_t)(at - start);
    return start;
}

const char *md_between(struct md *md, const char *start, const char *end)
{
    while (start < end && isspace((unsigned char)*start))
        start++;
    while (end > start && isspace((unsigned char)end[-1]))
        end--;
    return arena_copy(md->arena, start, end > start ? (size_t)(end - start) : 0);
}

const char *md_content(const char *line)
{
    return line + strspn(line, " \t");
}

size_t md_indent(const char *line)
{
    size_t column = 0;
    for (; *line == ' ' || *line == '\t'; line++)
        column += *line == ' ' ? 1 : TAB_STOP - column % TAB_STOP;
    return column;
}

const char *md_dedent(const char *line, size_t columns)
{
    for (size_t column = 0; column < columns && (*line == ' ' || *line == '\t'); line++)
        column += *line == ' ' ? 1 : TAB_STOP - column % TAB_STOP;
    return line;
}

void md_align(struct strings *lines)
{
    size_t shared = SIZE_MAX;
    VEC_EACH (line, lines)
        if (*md_content(*line) && md_indent(*line) < shared)
            shared = md_indent(*line);
    VEC_EACH (line, lines)
        *line = md_dedent(*line, shared);
}

size_t md_fence(const char *content)
{
    const size_t marks = strspn(content, *content == '~' ? "~" : "`");
    const char *info = content + marks;
    return marks >= MIN_FENCE && info[strcspn(info, *content == '~' ? "~\n" : "`\n")] != *content
               ? marks
               : 0;
}

bool md_closes_fence(const char *content, const char *opening)
{
    if (*content != *opening)
        return false;
    const size_t marks = strspn(content, *opening == '~' ? "~" : "`");
    const char next = *md_content(content + marks);
    return marks >= MIN_FENCE && opening[strnlen(opening, marks)] != *opening &&
           (!next || next == '\n');
}

size_t md_list_marker(const char *content)
{
    size_t length = strspn(content, "0123456789");
    if (length > MAX_ITEM_DIGITS || !content[length] ||
        !strchr(length ? ".)" : "-+*", content[length]))
        return 0;
    length++;
    return !content[length] || isspace((unsigned char)content[length]) ? length : 0;
}

static const char *value_at(struct md *md, const char *at)
{
    at += at[0] == '{' && at[1] && strchr("\"'`", at[1]);
    if (!*at || !strchr("\"'`", *at))
        return md_between(md, at, at + strcspn(at, " \t\n,}>"));
    const char *end = at + 1;
    for (; *end && *end != *at; end++)
        end += end[0] == '\\' && end[1];
    return md_between(md, at + 1, end);
}

const char *md_attribute(struct md *md, const char *attributes, const char *name)
{
    for (const char *at = attributes; *name && (at = strstr(at, name)); at++) {
        const char *sign = md_content(at + strlen(name));
        if (*sign == '=' && (at == attributes || strchr(" \t\n{,", at[-1])))
            return value_at(md, md_content(sign + 1));
    }
    return NULL;
}

const char *md_argument(struct md *md, const char *arguments)
{
    const char *at = md_content(arguments);
    return !*at || at[strcspn(at, " \"'=")] == '=' ? NULL : value_at(md, at);
}

bool md_is_one_of(const char *word, const char *words)
{
    const size_t length = word ? strlen(word) : 0;
    for (const char *at = words; length && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return !strchr(word, ' ');
    return false;
}
