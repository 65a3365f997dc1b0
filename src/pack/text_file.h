/* One language's file of an answer: front matter, then Markdown. */
#ifndef HPCHELP_PACK_TEXT_FILE_H
#define HPCHELP_PACK_TEXT_FILE_H

#include "model/library.h"
#include "pack/source.h"

/* False if the file cannot be read at all. */
bool text_file_read(struct reader *reader, const char *path, const char *lang, struct text *text);
/* The checksum of its title and text. */
const char *text_file_stamp(struct arena *arena, const struct text *text);
/* `content` with a key of its front matter set to `stamp`. */
const char *text_file_stamped(struct arena *arena, const char *content, const char *key,
                              const char *stamp);

#endif
