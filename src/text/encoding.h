/* Bytes as people save and type them, turned into clean text. */
#ifndef HPCHELP_TEXT_ENCODING_H
#define HPCHELP_TEXT_ENCODING_H

#include "base/arena.h"

/* Composed UTF-8 with LF line ends and no byte order mark, or NULL for binary data.
 * It reads UTF-8, UTF-16 and UTF-32. Other bytes are read as Shift_JIS or EUC-JP if that gives
 * kana, else as Windows-1250 or Windows-1252. `lang`, which may be NULL, settles that guess. */
const char *encoding_decode(struct arena *arena, const char *bytes, size_t length,
                            const char *lang);

#endif
