#include "read/regex_keys.h"

#include "base/buf.h"

#include <ctype.h>
#include <string.h>

enum { MAX_DEPTH = 32 };

struct parser {
    struct arena *arena;
    const char *at;
    size_t depth;
    bool is_lost; /* it met syntax that changes what is plain */
};

static struct strings read_alternatives(struct parser *parser);

static size_t shortest(const struct strings *keys)
{
    size_t least = keys->count ? SIZE_MAX : 0;
    VEC_EACH (key, keys)
        least = strlen(*key) < least ? strlen(*key) : least;
    return least;
}

static void offer(struct strings *best, const struct strings *keys)
{
    if (shortest(keys) >= KEY_MIN_BYTES && shortest(keys) > shortest(best))
        *best = *keys;
}

static void end_run(struct parser *parser, struct buf *run, struct strings *best)
{
    if (run->length >= KEY_MIN_BYTES) {
        struct strings keys = {0};
        strings_add(parser->arena, &keys, arena_strdup(parser->arena, buf_text(run)));
        offer(best, &keys);
    }
    buf_truncate(run, 0);
}

static void skip_past(struct parser *parser, char last)
{
    parser->at = strchrnul(parser->at, last);
    parser->at += *parser->at != '\0';
}

static void skip_class(struct parser *parser)
{
    parser->at += *parser->at == '^';
    parser->at += *parser->at == ']';
    while (*parser->at && *parser->at != ']') {
        if (str_after(parser->at, "[:"))
            skip_past(parser, ']');
        else
            parser->at += *parser->at == '\\' && parser->at[1] ? 2 : 1;
    }
    skip_past(parser, ']');
}

/* Steps past a backslash's letter and what belongs to it: \d, \x1b, \p{Lu}. */
static void skip_escape(struct parser *parser)
{
    const char letter = *parser->at++;
    parser->is_lost |= strchr("Qcgk", letter) != NULL;
    if (strchr("xopPN", letter) && *parser->at == '{')
        skip_past(parser, '}');
    else if (letter == 'p' || letter == 'P')
        parser->at += *parser->at != '\0';
    else if (letter == 'x' || isdigit((unsigned char)letter))
        parser->at += strspn(parser->at, "0123456789abcdefABCDEF");
}

static struct strings read_group(struct parser *parser)
{
    const char *at = parser->at;
    const size_t flags = *at == '?' ? strspn(at + 1, "imsxJU-") : 0;
    const bool is_plain = *at == '?' ? at[1 + flags] == ':' : *at != '*';
    parser->is_lost |= (flags && memchr(at + 1, 'x', flags)) || parser->depth >= MAX_DEPTH;
    if (*at == '?')
        parser->at += 1 + flags + is_plain;
    parser->depth++;
    const struct strings keys = read_alternatives(parser);
    parser->depth--;
    skip_past(parser, ')');
    return is_plain ? keys : (struct strings){0};
}

/* Steps past any quantifier, and tells whether there was one. Any but + may mean "none". */
static bool read_quantifier(struct parser *parser, bool *is_optional)
{
    const char first = *parser->at;
    const bool is_range = first == '{' && strspn(parser->at + 1, "0123456789,") > 0;
    *is_optional = first == '?' || first == '*' || is_range;
    if (is_range)
        skip_past(parser, '}');
    parser->at += strspn(parser->at, "?*+");
    return *is_optional || first == '+';
}

/* A plain character is added to `run`; a group gives its keys. */
static struct strings read_atom(struct parser *parser, struct buf *run)
{
    const char first = *parser->at++;
    if (first == '(')
        return read_group(parser);
    if (first == '[') {
        skip_class(parser);
    } else if (first == '\\' && isalnum((unsigned char)*parser->at)) {
        skip_escape(parser);
    } else if (!strchr(".^$", first)) {
        parser->at -= first != '\\' || !*parser->at;
        do
            buf_putc(run, *parser->at++);
        while (((unsigned char)*parser->at & 0xC0) == 0x80);
    }
    return (struct strings){0};
}

static struct strings read_sequence(struct parser *parser)
{
    struct strings best = {0};
    struct buf run = {.arena = parser->arena};
    while (*parser->at && *parser->at != '|' && *parser->at != ')' && !parser->is_lost) {
        const size_t before = run.length;
        const struct strings keys = read_atom(parser, &run);
        bool is_optional = false;
        const bool is_repeated = read_quantifier(parser, &is_optional);
        if (is_optional)
            buf_truncate(&run, before);
        else
            offer(&best, &keys);
        if (is_repeated || run.length == before)
            end_run(parser, &run, &best);
    }
    end_run(parser, &run, &best);
    return best;
}

static struct strings read_alternatives(struct parser *parser)
{
    struct strings all = {0};
    bool is_complete = true;
    for (;; parser->at++) {
        const struct strings keys = read_sequence(parser);
        is_complete &= keys.count > 0;
        VEC_EACH (key, &keys)
            strings_add(parser->arena, &all, *key);
        if (*parser->at != '|')
            return is_complete ? all : (struct strings){0};
    }
}

struct strings regex_keys(struct arena *arena, const char *regex)
{
    struct parser parser = {.arena = arena, .at = regex};
    const struct strings keys = read_alternatives(&parser);
    return parser.is_lost ? (struct strings){0} : keys;
}
