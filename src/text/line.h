/* Styled running text, and its wrapping by display width. */
#ifndef HPCHELP_TEXT_LINE_H
#define HPCHELP_TEXT_LINE_H

#include "base/buf.h"

enum style {
    STYLE_PLAIN,
    STYLE_STRONG,
    STYLE_CODE, /* kept on one line where it fits */
    STYLE_FAINT,
    STYLE_ERROR,
    STYLE_WARNING,
    STYLE_GOOD,
};

struct line {
    struct buf text;
    struct buf styles; /* an enum style for each byte of `text` */
};

struct lines {
    struct line *items;
    size_t count;
};

struct line line_new(struct arena *arena);
struct line line_of(struct arena *arena, enum style style, const char *text);
/* Adds `text`, made printable. */
void line_add(struct line *line, enum style style, const char *text);
void line_append(struct line *line, const struct line *more);
/* Adds a sentence or word after a space, or directly where Japanese text meets. */
void line_continue(struct line *line, const struct line *more);
const char *line_text(const struct line *line);
size_t line_width(const struct line *line);
/* Breaks at spaces, and in Japanese wherever its line-breaking rules allow. A word that is wider
 * than `width` stays whole. Gives at least one line. */
struct lines line_wrap(const struct line *line, size_t width);
/* Appends the text to `out`, with terminal colours if `colour`. */
void line_print(const struct line *line, bool colour, struct buf *out);

#endif
