#include "read/log.h"

#include "base/buf.h"
#include "text/encoding.h"

#include <string.h>

enum {
    ESCAPE = 0x1B,
    MAX_LINE_BYTES = 2000,
    BATCH_BYTES = 32 * 1024, /* of lines that share scratch memory */
    SAMPLE_BYTES = 8192,
    WIDE_SAMPLE = 256,
    FEW_CONTROLS = 2,
    TEXT_PER_CONTROL = 25, /* random bytes have about 10 */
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

const char *log_without_escapes(struct arena *arena, const char *text)
{
    if (!strchr(text, ESCAPE))
        return text;
    struct buf plain = {.arena = arena};
    while (*text) {
        for (const char *end = text + strcspn(text, "\n"); text < end;)
            if (*text == ESCAPE)
                text = skip_escape(text + 1, end);
            else
                buf_putc(&plain, *text++);
        if (*text)
            buf_putc(&plain, *text++);
    }
    return buf_text(&plain);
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

static const char *character_start(const char *at, const char *first)
{
    while (at > first && ((unsigned char)*at & 0xC0) == 0x80)
        at--;
    return at;
}

/* The two ends of a very long line, cut between characters if it is UTF-8. */
static const char *shortened(struct arena *arena, const char *text)
{
    const size_t length = strlen(text);
    if (length <= MAX_LINE_BYTES)
        return text;
    const char *cut = character_start(text + MAX_LINE_BYTES / 2, text);
    const char *rest = character_start(text + length - MAX_LINE_BYTES / 2, cut);
    return arena_printf(arena, "%.*s ... %s", (int)(cut - text), text, rest);
}

/* Line by line, because the programs of one job need not agree on an encoding. */
static const char *decoded(struct arena *arena, const char *text)
{
    for (const char *at = text; *at; at++)
        if ((unsigned char)*at >= 0x80)
            return encoding_decode(arena, text, strlen(text), NULL);
    return text;
}

struct walk {
    log_line_fn *visit;
    void *context;
    const char *mark; /* of UTF-16, or NULL */
    char separator;
};

/* `number` is that of the first line, or 0 if it is not known. */
static void walk_lines(const struct walk *walk, const char *at, const char *end, int64_t number)
{
    while (at < end) {
        struct arena scratch = {0};
        struct buf line = {.arena = &scratch};
        for (const char *start = at; at < end && at - start<BATCH_BYTES; number += number> 0) {
            const char *newline = memchr(at, walk->separator, (size_t)(end - at));
            buf_truncate(&line, 0);
            add_visible(&line, at, newline ? newline : end);
            const char *text =
                decoded(&scratch, shortened(&scratch, skip_progress_bar(buf_text(&line))));
            text = text ? str_trim(&scratch, text) : "";
            if (*text)
                walk->visit(walk->context, &(struct log_line){number, text});
            at = newline ? newline + 1 : end;
        }
        arena_release(&scratch);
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

enum cut { CUT_NOWHERE, CUT_AT_END, CUT_AT_START };

/* A line that the gap cuts is left out, because it could be mistaken for another. */
static void walk_part(const struct walk *walk, const char *bytes, size_t length, int64_t number,
                      enum cut cut)
{
    struct arena scratch = {0};
    if (walk->mark) {
        struct buf wide = {.arena = &scratch};
        buf_puts(&wide, walk->mark);
        buf_add(&wide, bytes, length);
        const char *text = encoding_decode(&scratch, wide.bytes, wide.length, NULL);
        bytes = text ? text : bytes;
        length = text ? strlen(text) : length;
    }
    const char *end = bytes + length;
    if (cut == CUT_AT_END) {
        const char *newline = memrchr(bytes, walk->separator, length);
        end = newline ? newline : bytes;
    } else if (cut == CUT_AT_START && length) {
        const char *newline = memchr(bytes, walk->separator, length - 1);
        bytes = newline ? newline + 1 : bytes;
        number += newline && number;
    }
    walk_lines(walk, bytes, end, number);
    arena_release(&scratch);
}

void log_walk(const struct log_bytes *bytes, log_line_fn *visit, void *context)
{
    struct walk walk = {visit, context, wide_mark(bytes->head, bytes->head_length), '\n'};
    if (bytes->tail_length) {
        walk_part(&walk, bytes->head, bytes->head_length, 1, CUT_AT_END);
        walk_part(&walk, bytes->tail, bytes->tail_length, bytes->tail_number, CUT_AT_START);
        return;
    }
    if (!walk.mark && bytes->head_length && !memchr(bytes->head, '\n', bytes->head_length))
        walk.separator = '\r';
    walk_part(&walk, bytes->head, bytes->head_length, 1, CUT_NOWHERE);
}

struct collection {
    struct arena *arena;
    struct log_lines lines;
};

static void collect_line(void *context, const struct log_line *line)
{
    struct collection *collection = context;
    *VEC_ADD(collection->arena, &collection->lines) =
        (struct log_line){line->number, arena_strdup(collection->arena, line->text)};
}

struct log_lines log_read(struct arena *arena, const struct log_bytes *bytes)
{
    struct collection collection = {.arena = arena};
    log_walk(bytes, collect_line, &collection);
    return collection.lines;
}

struct census {
    size_t text;
    size_t controls;
};

static void count_bytes(struct census *census, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length && census->text + census->controls < SAMPLE_BYTES; i++) {
        const bool is_control = is_between(bytes[i], 0, ' ' - 1) &&
                                !is_between(bytes[i], '\a', '\r') && bytes[i] != ESCAPE;
        /* A run of zeros counts once. */
        census->controls += is_control && (bytes[i] || !i || bytes[i - 1]);
        census->text += !is_control;
    }
}

bool log_is_binary(const struct log_bytes *bytes)
{
    if (!bytes->head_length)
        return false;
    const char *mark = wide_mark(bytes->head, bytes->head_length);
    if (mark) {
        struct arena scratch = {0};
        const size_t length = bytes->head_length < WIDE_SAMPLE ? bytes->head_length : WIDE_SAMPLE;
        const char *text = encoding_decode(&scratch, bytes->head, length / 2 * 2, NULL);
        const bool is_text = text || memcmp(bytes->head, mark, 2) == 0;
        arena_release(&scratch);
        if (is_text)
            return false;
    }
    struct census census = {0};
    count_bytes(&census, bytes->head, bytes->head_length);
    count_bytes(&census, bytes->tail, bytes->tail_length);
    return !census.text ||
           (census.controls > FEW_CONTROLS && census.controls * TEXT_PER_CONTROL > census.text);
}
