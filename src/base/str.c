#include "base/str.h"

#include "base/buf.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DIGITS = 18, MAX_COMPARED = 64 };

static const char white_space[] = " \t\r\n\f\v";

bool str_eq(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool str_empty(const char *text)
{
    return !text || !*text;
}

const char *str_after(const char *text, const char *prefix)
{
    const size_t length = strlen(prefix);
    return text && strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

bool str_ends(const char *text, const char *suffix)
{
    const size_t length = strlen(text);
    const size_t tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}

bool str_listed(const char *const *list, const char *text)
{
    for (; *list; list++)
        if (str_eq(*list, text))
            return true;
    return false;
}

static char *copy_trimmed(struct arena *arena, const char *start, const char *end)
{
    while (start < end && strchr(white_space, *start))
        start++;
    while (start < end && strchr(white_space, end[-1]))
        end--;
    return arena_copy(arena, start, (size_t)(end - start));
}

char *str_trim(struct arena *arena, const char *text)
{
    return copy_trimmed(arena, text, text + strlen(text));
}

char *str_until(struct arena *arena, const char *text, const char *stops)
{
    return arena_copy(arena, text, strcspn(text, stops));
}

struct strings str_split(struct arena *arena, const char *text, const char *separators)
{
    struct strings parts = {0};
    while (text && *text) {
        const char *end = text + strcspn(text, separators);
        const char *part = copy_trimmed(arena, text, end);
        if (*part)
            strings_add(arena, &parts, part);
        text = *end ? end + 1 : end;
    }
    return parts;
}

struct strings str_lines(struct arena *arena, const char *text)
{
    struct strings lines = {0};
    while (*text) {
        const size_t length = strcspn(text, "\n");
        strings_add(arena, &lines, arena_copy(arena, text, length));
        text += text[length] ? length + 1 : length;
    }
    return lines;
}

bool str_scan_number(const char **cursor, int64_t *number)
{
    const size_t length = strspn(*cursor, "0123456789");
    if (length == 0 || length > MAX_DIGITS)
        return false;
    *number = 0;
    for (size_t i = 0; i < length; i++)
        *number = *number * 10 + ((*cursor)[i] - '0');
    *cursor += length;
    return true;
}

bool str_to_number(const char *text, int64_t *number)
{
    int64_t value = 0;
    if (!text || !str_scan_number(&text, &value) || *text)
        return false;
    *number = value;
    return true;
}

const char *str_shell_word(struct arena *arena, const char *text)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
    /* zsh puts a program's path for =ls, and fish its process id for %self. */
    const bool expands = *text == '=' || strstr(text, ":=") || str_after(text, "%self");
    if (*text && !text[strspn(text, plain)] && !expands)
        return text;
    struct buf word = {.arena = arena};
    buf_putc(&word, '\'');
    for (; *text; text++) {
        /* Within quotes, fish still reads a backslash, and csh an exclamation mark. */
        if (strchr("'\\!", *text))
            buf_printf(&word, "'\\%c'", *text);
        else
            buf_putc(&word, *text);
    }
    buf_putc(&word, '\'');
    return buf_text(&word);
}

static size_t edit_distance(const char *a, const char *b)
{
    const size_t a_length = strnlen(a, MAX_COMPARED);
    const size_t b_length = strnlen(b, MAX_COMPARED);
    size_t row[MAX_COMPARED + 1] = {0};
    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t diagonal = row[0];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            /* A substitution counts double, so that shared letters matter more than length. */
            const size_t replaced = diagonal + (a[i - 1] == b[j - 1] ? 0 : 2);
            const size_t shifted = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = replaced < shifted ? replaced : shifted;
        }
    }
    return row[b_length];
}

const char *str_nearest(const char *word, const struct strings *candidates)
{
    const char *nearest = NULL;
    double least = 2;
    VEC_EACH (candidate, candidates) {
        const double share = (double)edit_distance(word, *candidate) /
                             (double)(strlen(word) + strlen(*candidate) + 1);
        if (share < least) {
            least = share;
            nearest = *candidate;
        }
    }
    return nearest;
}

struct strings strings_of(struct arena *arena, const char *const *list)
{
    struct strings strings = {0};
    for (; *list; list++)
        strings_add(arena, &strings, *list);
    return strings;
}

void strings_add(struct arena *arena, struct strings *list, const char *text)
{
    *VEC_ADD(arena, list) = text;
}

void strings_add_new(struct arena *arena, struct strings *list, const char *text)
{
    if (!strings_has(list, text))
        strings_add(arena, list, text);
}

bool strings_has(const struct strings *list, const char *text)
{
    VEC_EACH (item, list)
        if (str_eq(*item, text))
            return true;
    return false;
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort(struct strings *list)
{
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_strings);
}

char *strings_join(struct arena *arena, const struct strings *list, const char *separator)
{
    struct buf joined = {.arena = arena};
    VEC_EACH (item, list) {
        if (item != list->items)
            buf_puts(&joined, separator);
        buf_puts(&joined, *item);
    }
    return buf_text(&joined);
}
