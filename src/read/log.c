#include "read/log.h"

#include "base/buf.h"
#include "text/encoding.h"

#include <string.h>

enum {
    ESCAPE = 0x1B,
    MAX_LINE_BYTES = 2000,
    NEARBY_LINES = 10, /* how far a closing line looks back */
};

static bool is_between(char byte, char first, char last)
{
    return byte >= first && byte <= last;
}

/* Steps past the terminal sequence that starts just before `at`. */
static const char *skip_escape(const char *at, const char *end)
{
    if (at < end && *at == ']') {
        while (at < end && *at != '\a' && *at != ESCAPE)
            at++;
        return at < end && *at == '\a' ? at + 1 : at;
    }
    const bool is_control = at < end && *at == '[';
    at += is_control;
    while (at < end && is_between(*at, ' ', is_control ? '?' : '/'))
        at++;
    return at < end ? at + 1 : at;
}

/* What a terminal would show last: text after a carriage return replaces the text before it. */
static void add_visible(struct buf *line, const char *at, const char *end)
{
    for (bool has_returned = false; at < end;) {
        const char byte = *at++;
        if (byte == ESCAPE) {
            at = skip_escape(at, end);
        } else if (byte == '\r') {
            has_returned = true;
        } else if (byte == '\t' || !is_between(byte, 0, ' ' - 1)) {
            if (has_returned)
                buf_truncate(line, 0);
            has_returned = false;
            buf_putc(line, byte);
        }
    }
}

/* A bar has no newline, so an error may follow it: " 50%|##  | 5/10 [00:01<00:01, 4it/s]Killed". */
static const char *skip_progress_bar(const char *text)
{
    const char *bar = strstr(text, "%|");
    const char *figures = bar ? strstr(bar, " [") : NULL;
    const char *end = figures ? strchr(figures, ']') : NULL;
    return end ? end + 1 : text;
}

/* The end of a very long line, from the start of a character if it is UTF-8. */
static const char *shortened(const char *text)
{
    const size_t length = strlen(text);
    if (length <= MAX_LINE_BYTES)
        return text;
    text += length - MAX_LINE_BYTES;
    while (((unsigned char)*text & 0xC0) == 0x80)
        text++;
    return text;
}

/* Line by line, because the programs of one job need not agree on an encoding. */
static const char *decoded(struct arena *arena, const char *text)
{
    for (const char *at = text; *at; at++)
        if ((unsigned char)*at >= 0x80)
            return encoding_decode(arena, text, strlen(text), NULL);
    return text;
}

/* `number` is that of the first line, or 0 if it is not known. */
static void add_lines(struct arena *arena, struct log_lines *lines, const char *at, size_t length,
                      int64_t number)
{
    struct buf line = {.arena = arena};
    for (const char *end = at + length; at<end; number += number> 0) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        buf_truncate(&line, 0);
        add_visible(&line, at, newline ? newline : end);
        const char *text = decoded(arena, shortened(skip_progress_bar(buf_text(&line))));
        text = text ? str_trim(arena, text) : "";
        if (*text)
            *VEC_ADD(arena, lines) = (struct log_line){number, text};
        at = newline ? newline + 1 : end;
    }
}

/* The byte order mark of UTF-16 text, whether it has one or not; else NULL. */
static const char *wide_mark(const char *bytes, size_t length)
{
    static const char *const marks[] = {"\xFF\xFE", "\xFE\xFF"};
    for (size_t i = 0; i < COUNT_OF(marks) && length >= 4; i++)
        if (memcmp(bytes, marks[i], 2) == 0 ||
            (bytes[i] && !bytes[1 - i] && bytes[2 + i] && !bytes[3 - i]))
            return marks[i];
    return NULL;
}

static void add_part(struct arena *arena, struct log_lines *lines, const char *mark,
                     const char *bytes, size_t length, int64_t number)
{
    const char *text = NULL;
    if (mark) {
        struct buf wide = {.arena = arena};
        buf_puts(&wide, mark);
        buf_add(&wide, bytes, length);
        text = encoding_decode(arena, wide.bytes, wide.length, NULL);
    }
    add_lines(arena, lines, text ? text : bytes, text ? strlen(text) : length, number);
}

struct log_lines log_read(struct arena *arena, const struct log_bytes *bytes)
{
    struct log_lines lines = {0};
    const char *mark = wide_mark(bytes->head, bytes->head_length);
    add_part(arena, &lines, mark, bytes->head, bytes->head_length, 1);
    if (!bytes->tail_length)
        return lines;
    /* The lines on either side of the gap are cut, and could be mistaken for others. */
    lines.count -= lines.count > 0;
    const char *newline = mark ? NULL : memchr(bytes->tail, '\n', bytes->tail_length - 1);
    const size_t cut = newline ? (size_t)(newline - bytes->tail) + 1 : 0;
    add_part(arena, &lines, mark, bytes->tail + cut, bytes->tail_length - cut, 0);
    return lines;
}

struct log_clues log_find_clues(struct arena *arena, const struct log_lines *lines)
{
    struct log_clues clues = {0};
    bool is_open = false;
    VEC_EACH (line, lines) {
        struct log_clue clue = log_classify(line);
        if (clue.sign == SIGN_NONE)
            continue;
        struct log_clue *last = clues.count ? &clues.items[clues.count - 1] : NULL;
        const bool completes = last && is_open && clue.sign <= SIGN_ERROR;
        const bool repeats = last && clue.sign == SIGN_CLOSING && last->sign <= SIGN_ERROR &&
                             line - last->line <= NEARBY_LINES;
        is_open = clue.sign == SIGN_OPENING;
        if (completes || is_open || clue.sign == SIGN_CLOSING)
            clue.sign = SIGN_ERROR;
        if (repeats)
            last->sign = SIGN_ERROR;
        else if (completes)
            *last = clue;
        else
            *VEC_ADD(arena, &clues) = clue;
    }
    return clues;
}
