/* Characters of UTF-8 text: reading, folding, width and safety on a terminal. */
#ifndef HPCHELP_TEXT_UNICODE_H
#define HPCHELP_TEXT_UNICODE_H

#include "base/buf.h"

#include <unicode/utypes.h>

/* The character at *cursor, stepping past it; 0 at the end, U+FFFD for invalid bytes. */
UChar32 unicode_next(const char **cursor);
/* The last character of `text`, or 0. */
UChar32 unicode_last(const char *text);
void unicode_put(struct buf *buf, UChar32 character);
bool unicode_is_valid(const char *text);
/* `length` UTF-16 units as UTF-8. */
char *unicode_from_utf16(struct arena *arena, const UChar *units, int32_t length);
/* Composed form (NFC). */
const char *unicode_compose(struct arena *arena, const char *text);
/* NFKC case folding: one spelling for upper and lower case, and for half and full width. */
char *unicode_fold(struct arena *arena, const char *text);
/* Without the accents of Latin letters; kana keep their voicing marks. */
char *unicode_strip_accents(struct arena *arena, const char *text);

/* Columns on a terminal: 0, 1 or 2. */
size_t unicode_char_width(UChar32 character);
size_t unicode_width(const char *text);
/* Valid UTF-8 that cannot move the cursor or reorder the line: other characters become spaces
 * (white space) or U+FFFD. */
char *unicode_printable(struct arena *arena, const char *text);
/* At most `width` columns, ending in an ellipsis if it was cut. */
const char *unicode_shorten(struct arena *arena, const char *text, size_t width);
/* With spaces for the no-break spaces of text that was copied from a web page. */
const char *unicode_plain_spaces(struct arena *arena, const char *text);

#endif
