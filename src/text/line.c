#include "text/line.h"

#include "text/unicode.h"

#include <ctype.h>
#include <string.h>
#include <unicode/ubrk.h>
#include <unicode/utext.h>

static const char *const escapes[] = {
    [STYLE_PLAIN] = "",        [STYLE_STRONG] = "\033[1m",   [STYLE_CODE] = "\033[36m",
    [STYLE_FAINT] = "\033[2m", [STYLE_ERROR] = "\033[1;31m", [STYLE_WARNING] = "\033[1;33m",
    [STYLE_GOOD] = "\033[32m",
};

struct line line_new(struct arena *arena)
{
    return (struct line){.text.arena = arena, .styles.arena = arena};
}

struct line line_of(struct arena *arena, enum style style, const char *text)
{
    struct line line = line_new(arena);
    line_add(&line, style, text);
    return line;
}

void line_add(struct line *line, enum style style, const char *text)
{
    buf_puts(&line->text, unicode_printable(line->text.arena, text));
    while (line->styles.length < line->text.length)
        buf_putc(&line->styles, (char)style);
}

static void add_range(struct line *line, const struct line *from, size_t start, size_t end)
{
    if (start < end) {
        buf_add(&line->text, from->text.bytes + start, end - start);
        buf_add(&line->styles, from->styles.bytes + start, end - start);
    }
}

void line_append(struct line *line, const struct line *more)
{
    add_range(line, more, 0, more->text.length);
}

void line_continue(struct line *line, const struct line *more)
{
    if (line->text.length && unicode_char_width(unicode_last(line_text(line))) < 2)
        line_add(line, STYLE_PLAIN, " ");
    line_append(line, more);
}

const char *line_text(const struct line *line)
{
    return line->text.bytes ? line->text.bytes : "";
}

size_t line_width(const struct line *line)
{
    return unicode_width(line_text(line));
}

/* The width of bytes `start` to `end`, without trailing spaces. */
static size_t range_width(const char *text, size_t start, size_t end)
{
    while (end > start && text[end - 1] == ' ')
        end--;
    size_t width = 0;
    for (const char *at = text + start; at < text + end;)
        width += unicode_char_width(unicode_next(&at));
    return width;
}

/* Next to a wide character, Unicode's rules decide: no line starts with 。 or ー. */
static void mark_japanese_breaks(const char *text, bool *breaks)
{
    UErrorCode status = U_ZERO_ERROR;
    UBreakIterator *rules = NULL;
    UText *source = NULL;
    bool after_wide = false;
    for (const char *at = text; *at && U_SUCCESS(status);) {
        const int32_t offset = (int32_t)(at - text);
        const bool wide = unicode_char_width(unicode_next(&at)) == 2;
        if (wide && !rules) {
            source = utext_openUTF8(NULL, text, -1, &status);
            rules = ubrk_open(UBRK_LINE, "en", NULL, 0, &status); /* "ja" allows looser breaks */
            ubrk_setUText(rules, source, &status);
        }
        if ((wide || after_wide) && U_SUCCESS(status))
            breaks[offset] = ubrk_isBoundary(rules, offset);
        after_wide = wide;
    }
    ubrk_close(rules);
    utext_close(source);
}

/* French sets these off by a space, and they must not start a line. */
static bool is_closing_mark(const char *text)
{
    if (strncmp(text, "»", strlen("»")) == 0)
        return true;
    return strchr(":;?!%", *text) && (text[1] == ' ' || !text[1]);
}

/* "50 MB" and "2 h" stay together. */
static bool is_unit(const char *text, size_t at)
{
    const size_t length = strcspn(text + at, " .,;:)");
    return at >= 2 && isdigit((unsigned char)text[at - 2]) && length <= strlen("min");
}

/* For each byte, whether a line may start there. */
static const bool *find_breaks(const struct line *line, size_t width)
{
    const char *text = line_text(line);
    const size_t length = line->text.length;
    bool *breaks = arena_array(line->text.arena, length + 1, sizeof *breaks);
    for (size_t at = 1; at < length; at++)
        breaks[at] = text[at - 1] == ' ' && text[at] != ' ' && !is_closing_mark(text + at) &&
                     !is_unit(text, at) && !(at >= 3 && strncmp(text + at - 3, "« ", 3) == 0);
    mark_japanese_breaks(text, breaks);
    for (size_t start = 0, end = 0; start < length; start = end) {
        while (end < length && line->styles.bytes[end] == line->styles.bytes[start])
            end++;
        if (line->styles.bytes[start] == STYLE_CODE && range_width(text, start, end) < width)
            memset(breaks + start + 1, false, end - start - 1);
    }
    breaks[length] = true;
    return breaks;
}

static void add_wrapped(struct lines *lines, const struct line *from, size_t start, size_t end)
{
    while (end > start && from->text.bytes[end - 1] == ' ')
        end--;
    struct line *line = VEC_ADD(from->text.arena, lines);
    *line = line_new(from->text.arena);
    add_range(line, from, start, end);
}

struct lines line_wrap(const struct line *line, size_t width)
{
    struct lines lines = {0};
    size_t start = 0;
    if (line_width(line) > width) {
        const bool *breaks = find_breaks(line, width);
        size_t last_break = 0;
        for (size_t at = 1; at <= line->text.length; at++) {
            if (!breaks[at])
                continue;
            if (last_break > start && range_width(line_text(line), start, at) > width) {
                add_wrapped(&lines, line, start, last_break);
                start = last_break;
            }
            last_break = at;
        }
    }
    add_wrapped(&lines, line, start, line->text.length);
    return lines;
}

void line_print(const struct line *line, bool colour, struct buf *out)
{
    for (size_t start = 0, end = 0; start < line->text.length; start = end) {
        const char style = line->styles.bytes[start];
        while (end < line->text.length && line->styles.bytes[end] == style)
            end++;
        const char *escape = colour ? escapes[(size_t)style] : "";
        buf_puts(out, escape);
        buf_add(out, line->text.bytes + start, end - start);
        if (*escape)
            buf_puts(out, "\033[0m");
    }
}
