#include "pack/source.h"

#include "base/file.h"
#include "text/encoding.h"
#include "text/unicode.h"

void reader_problem(struct reader *reader, struct place place, const char *format, ...)
{
    struct buf problem = {.arena = reader->arena};
    buf_puts(&problem, place.path);
    if (place.line)
        buf_printf(&problem, ":%zu", place.line);
    va_list args;
    va_start(args, format);
    buf_join(&problem, ": ", arena_vprintf(reader->arena, format, args));
    va_end(args);
    strings_add_new(reader->arena, &reader->problems,
                    unicode_printable(reader->arena, buf_text(&problem)));
}

void reader_unknown(struct reader *reader, struct place place, const char *what, const char *word,
                    const struct strings *valid)
{
    const char *nearest = str_nearest(unicode_fold(reader->arena, word), valid);
    reader_problem(reader, place, "unknown %s '%s'; the nearest is '%s'", what, word,
                   nearest ? nearest : "");
}

const char *reader_text(struct reader *reader, const char *path, const char *lang)
{
    struct buf content = {.arena = reader->arena, .limit = SOURCE_SIZE_LIMIT};
    struct error error = {0};
    if (file_read(path, &content, &error) < 0) {
        reader_problem(reader, (struct place){"", 0}, "%s", error.detail);
        return NULL;
    }
    const char *text = encoding_decode(reader->arena, buf_text(&content), content.length, lang);
    if (!text)
        reader_problem(reader, (struct place){path, 0}, "not a text file");
    return text;
}
