/* A pack's chat.yaml, and an answer's walk.yaml. */
#ifndef HPCHELP_PACK_CHAT_FILE_H
#define HPCHELP_PACK_CHAT_FILE_H

#include "model/library.h"
#include "pack/source.h"

/* Adds the words at `path` to the library, or the walk of `answer` if that is not NULL. */
void chat_file_read(struct reader *reader, const char *path, const char *answer, enum layer layer,
                    struct library *library);
/* Reports the core's files that lack a text in one of `languages`. */
void chat_file_lint(struct reader *reader, const struct library *library,
                    const struct strings *languages);

#endif
