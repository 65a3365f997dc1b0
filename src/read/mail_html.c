/* libxml2 would do this, but linking it would slow the start of every question. */
#include "read/mail_html.h"

#include "base/buf.h"
#include "base/str.h"
#include "text/unicode.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_LATIN_1 = 0xA0, LAST_CHARACTER = 0x10FFFF, MAX_NAME = 10 };

enum effect { BREAKS, ENDS_LINE, ENDS_PARAGRAPH, SPACES, QUOTES, KEEPS_LINES, HIDES, RULES };

static const struct {
    const char *name;
    enum effect effect;
} tags[] = {
    {"br", BREAKS},         {"div", ENDS_LINE},
    {"li", ENDS_LINE},      {"tr", ENDS_LINE},
    {"p", ENDS_PARAGRAPH},  {"ul", ENDS_PARAGRAPH},
    {"ol", ENDS_PARAGRAPH}, {"table", ENDS_PARAGRAPH},
    {"h1", ENDS_PARAGRAPH}, {"h2", ENDS_PARAGRAPH},
    {"h3", ENDS_PARAGRAPH}, {"td", SPACES},
    {"th", SPACES},         {"blockquote", QUOTES},
    {"pre", KEEPS_LINES},   {"style", HIDES},
    {"script", HIDES},      {"title", HIDES},
    {"xml", HIDES},         {"hr", RULES},
};

/* From U+00A0 on. */
static const char latin_1_names[] =
    "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn "
    "sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave "
    "Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml "
    "ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN "
    "szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave "
    "iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute "
    "ucirc uuml yacute thorn yuml";

static const char *const entities[][2] = {
    {"amp", "&"},    {"lt", "<"},     {"gt", ">"},     {"quot", "\""},  {"apos", "'"},
    {"nbsp", " "},   {"lsquo", "‘"},  {"rsquo", "’"},  {"ldquo", "“"},  {"rdquo", "”"},
    {"ndash", "–"},  {"mdash", "—"},  {"hellip", "…"}, {"oelig", "œ"},  {"OElig", "Œ"},
    {"scaron", "š"}, {"Scaron", "Š"}, {"zcaron", "ž"}, {"Zcaron", "Ž"}, {"ccaron", "č"},
    {"Ccaron", "Č"}, {"euro", "€"},
};

struct writer {
    struct buf out;
    struct strings latin_1;
    size_t quotes;
    size_t newlines; /* at the end of `out` */
    bool keeps_lines;
    bool wants_space;
};

static void put_newline(struct writer *writer)
{
    buf_putc(&writer->out, '\n');
    writer->newlines++;
    writer->wants_space = false;
}

static void start_text(struct writer *writer)
{
    if (writer->newlines && writer->quotes)
        buf_puts(&writer->out, "> ");
    else if (!writer->newlines && writer->wants_space)
        buf_putc(&writer->out, ' ');
    writer->newlines = 0;
    writer->wants_space = false;
}

static void apply(struct writer *writer, enum effect effect, bool closes)
{
    if (effect == SPACES) {
        writer->wants_space = true;
        return;
    }
    if (effect == BREAKS || !writer->newlines)
        put_newline(writer);
    if (effect == ENDS_PARAGRAPH && writer->newlines < 2)
        put_newline(writer);
    if (effect == QUOTES)
        writer->quotes = closes ? writer->quotes - (writer->quotes > 0) : writer->quotes + 1;
    if (effect == KEEPS_LINES)
        writer->keeps_lines = !closes;
    if (effect == RULES)
        buf_puts(&writer->out, "________________\n");
}

static const char *past(const char *at, const char *end)
{
    const char *found = strcasestr(at, end);
    return found ? found + strlen(end) : at + strlen(at);
}

static const char *tag_end(const char *at)
{
    for (; *at && *at != '>'; at++) {
        const char *close =
            *at == '=' && (at[1] == '"' || at[1] == '\'') ? strchr(at + 2, at[1]) : NULL;
        at = close ? close : at;
    }
    return *at ? at + 1 : at;
}

static const char *read_tag(struct writer *writer, const char *at)
{
    if (str_after(at, "<!--"))
        return past(at, "-->");
    const bool closes = at[1] == '/';
    const char *name = at + 1 + closes;
    const size_t length = strcspn(name, " \t\n/>");
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        if (strlen(tags[i].name) != length || strncasecmp(name, tags[i].name, length) != 0)
            continue;
        if (tags[i].effect == HIDES && !closes)
            return tag_end(past(name, arena_printf(writer->out.arena, "</%s", tags[i].name)));
        apply(writer, tags[i].effect, closes);
    }
    return tag_end(name);
}

static bool put_entity(struct writer *writer, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(entities); i++) {
        if (str_eq(name, entities[i][0])) {
            buf_puts(&writer->out, entities[i][1]);
            return true;
        }
    }
    const bool is_hex = *name == '#' && tolower((unsigned char)name[1]) == 'x';
    long code = *name == '#' ? strtol(name + 1 + is_hex, NULL, is_hex ? 16 : 10) : 0;
    for (size_t i = 0; i < writer->latin_1.count && !code; i++)
        code = str_eq(name, writer->latin_1.items[i]) ? FIRST_LATIN_1 + (long)i : 0;
    if (code <= 0 || code > LAST_CHARACTER || U_IS_SURROGATE((uint32_t)code))
        return false;
    unicode_put(&writer->out, code == FIRST_LATIN_1 ? ' ' : (UChar32)code);
    return true;
}

static const char *read_character(struct writer *writer, const char *at)
{
    start_text(writer);
    const char *end = *at == '&' ? memchr(at, ';', strnlen(at, MAX_NAME + 1)) : NULL;
    if (end && put_entity(writer, arena_copy(writer->out.arena, at + 1, (size_t)(end - at - 1))))
        return end + 1;
    buf_putc(&writer->out, *at);
    return at + 1;
}

const char *mail_html_text(struct arena *arena, const char *html)
{
    struct writer writer = {
        .out.arena = arena, .latin_1 = str_split(arena, latin_1_names, " "), .newlines = 2};
    for (const char *at = html; *at;) {
        if (*at == '<' && at[1] && (isalpha((unsigned char)at[1]) || strchr("/!?", at[1]))) {
            at = read_tag(&writer, at);
        } else if (*at == '\n' && writer.keeps_lines) {
            put_newline(&writer);
            at++;
        } else if (strchr(" \t\n", *at) && !writer.keeps_lines) {
            writer.wants_space = true;
            at++;
        } else {
            at = read_character(&writer, at);
        }
    }
    return buf_text(&writer.out);
}
