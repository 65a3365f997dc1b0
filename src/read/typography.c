#include "read/typography.h"

#include "text/unicode.h"

#include <ctype.h>
#include <string.h>

static const struct {
    UChar32 first;
    UChar32 last;
    const char *plain;
} lookalikes[] = {
    {0x00A0, 0x00A0, " "}, {0x00AD, 0x00AD, ""},  {0x2000, 0x200A, " "},  {0x200B, 0x200F, ""},
    {0x2010, 0x2015, "-"}, {0x2018, 0x201B, "'"}, {0x201C, 0x201F, "\""}, {0x202F, 0x202F, " "},
    {0x2060, 0x2060, ""},  {0x2212, 0x2212, "-"}, {0x3000, 0x3000, " "},  {0xFEFF, 0xFEFF, ""},
    {0xFF0D, 0xFF0D, "-"}, {0xFF1A, 0xFF1A, ":"}, {0xFF1D, 0xFF1D, "="},
};

/* The same characters as single bytes of Windows-1250 and Windows-1252. */
static const UChar32 windows_bytes[][2] = {{0x91, 0x2018}, {0x92, 0x2019}, {0x93, 0x201C},
                                           {0x94, 0x201D}, {0x96, 0x2013}, {0x97, 0x2014},
                                           {0xA0, 0x00A0}};

static struct oddity read_character(const char *text, size_t start)
{
    const char *next = text + start;
    struct oddity found = {.start = start, .character = unicode_next(&next)};
    found.end = (size_t)(next - text);
    const bool stands_alone = isascii(*next) && (!start || isascii(text[start - 1]));
    for (size_t i = 0; i < COUNT_OF(windows_bytes); i++)
        if (stands_alone && windows_bytes[i][0] == (unsigned char)text[start])
            found.character = windows_bytes[i][1];
    for (size_t i = 0; i < COUNT_OF(lookalikes); i++)
        if (found.character >= lookalikes[i].first && found.character <= lookalikes[i].last)
            found.plain = lookalikes[i].plain;
    return found;
}

/* What a dash stands for, or NULL where it may be meant. */
static const char *plain_dash(const char *text, const struct oddity *dash, size_t word,
                              bool in_name)
{
    const unsigned char *next = (const unsigned char *)text + dash->end;
    if (dash->start == word)
        return !*next || *next == ' ' ? NULL : islower(next[0]) && islower(next[1]) ? "--" : "-";
    return in_name || (isdigit((unsigned char)text[dash->start - 1]) && isdigit(*next)) ? "-"
                                                                                        : NULL;
}

struct oddities typography_find(struct arena *arena, const char *text, size_t from)
{
    struct oddities found = {0};
    char quote = '\0';
    size_t word = from;
    bool in_name = false;
    for (size_t at = from; text[at] && (quote || text[at] != '#');) {
        struct oddity next = read_character(text, at);
        const char *plain = next.plain ? next.plain : text + at;
        if (quote || text[at] == '"' || text[at] == '\'') {
            quote = (char)(!quote ? text[at] : text[at] == quote ? '\0' : quote);
            at = next.end;
            continue;
        }
        in_name = at == word ? *plain == '-' : in_name && *plain != '=';
        if (next.plain && *plain == '-')
            next.plain = plain_dash(text, &next, word, in_name);
        if (next.plain)
            *VEC_ADD(arena, &found) = next;
        if (*plain == ' ' || *plain == '\t' || (!*plain && at == word))
            word = next.end;
        at = next.end;
    }
    return found;
}
