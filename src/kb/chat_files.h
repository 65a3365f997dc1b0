/* The table of an index's documents that holds the chat's words and walks. An index may lack it. */
#ifndef HPCHELP_KB_CHAT_FILES_H
#define HPCHELP_KB_CHAT_FILES_H

#include "kb/db.h"
#include "model/chat.h"

void chat_files_write(struct db *db, const struct chat_files *files);
/* Those of one answer, "" for the words, or NULL for all. The core's come first. */
struct chat_files chat_files_read(struct db *db, const char *answer);

#endif
