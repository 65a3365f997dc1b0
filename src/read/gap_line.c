#include "read/gap_line.h"

#include "base/str.h"
#include "text/unicode.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT = 1, QUESTION_WIDTH = 240, NAME_WIDTH = 64, QUESTION_BYTES = 760 };

static const char mark[] = "hpchelp-gap/";

const char *const gap_kind_names[] = {
    [GAP_NONE] = "none", [GAP_UNSURE] = "unsure", [GAP_REJECTED] = "rejected", NULL};

static const char *bounded(struct arena *arena, const char *text, size_t width)
{
    if (!text)
        return NULL;
    const char *shown = unicode_shorten(arena, unicode_printable(arena, text), width);
    /* Combining marks have no width. */
    const char *end = shown;
    while (end - shown < QUESTION_BYTES && unicode_next(&end))
        continue;
    return arena_copy(arena, shown, (size_t)(end - shown));
}

const char *gap_line_write(struct arena *arena, const struct gap *gap)
{
    json_t *object = json_pack("{ss ss ss? ss}", "kind", gap_kind_names[gap->kind], "lang",
                               gap->lang, "answer", bounded(arena, gap->answer, NAME_WIDTH),
                               "question", bounded(arena, gap->question, QUESTION_WIDTH));
    char *text = json_dumps(object, JSON_COMPACT | JSON_PRESERVE_ORDER);
    const char *line = arena_printf(arena, "%s%d %s", mark, FORMAT, text ? text : "{}");
    free(text);
    json_decref(object);
    return line;
}

static const char *field(struct arena *arena, const json_t *object, const char *key, size_t width)
{
    return bounded(arena, json_string_value(json_object_get(object, key)), width);
}

/* The message of a line of `journalctl -o json`, else the line. */
static const char *message_in(struct arena *arena, const char *line)
{
    json_t *entry = *line == '{' ? json_loads(line, 0, NULL) : NULL;
    const char *message = json_string_value(json_object_get(entry, "MESSAGE"));
    line = message ? arena_strdup(arena, message) : line;
    json_decref(entry);
    return line;
}

enum gap_reading gap_line_read(struct arena *arena, const char *line, struct gap *gap)
{
    const char *at = strstr(line, mark) ? strstr(message_in(arena, line), mark) : NULL;
    int64_t format = 0;
    at = str_after(at, mark);
    if (!at || !str_scan_number(&at, &format))
        return GAP_LINE_FOREIGN;
    if (format > FORMAT)
        return GAP_LINE_NEWER;
    json_t *object = json_loads(at, JSON_DISABLE_EOF_CHECK, NULL);
    const char *kind = field(arena, object, "kind", NAME_WIDTH);
    *gap = (struct gap){.lang = field(arena, object, "lang", NAME_WIDTH),
                        .answer = field(arena, object, "answer", NAME_WIDTH),
                        .question = field(arena, object, "question", QUESTION_WIDTH)};
    json_decref(object);
    while (gap->kind < GAP_KIND_COUNT && !str_eq(gap_kind_names[gap->kind], kind))
        gap->kind++;
    return gap->kind < GAP_KIND_COUNT && gap->lang && !str_empty(gap->question) ? GAP_LINE_READ
                                                                                : GAP_LINE_DAMAGED;
}
