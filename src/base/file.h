/* Whole files and folders. Functions that return int give 0, or -1 with `error` set. */
#ifndef HPCHELP_BASE_FILE_H
#define HPCHELP_BASE_FILE_H

#include "base/buf.h"
#include "base/error.h"
#include "base/str.h"

/* Appends a regular file to `content`. Fails if it passes the buffer's limit. */
int file_read(const char *path, struct buf *content, struct error *error);
/* The bytes of an installed file, not followed by a NUL. NULL if it cannot be read or is empty. */
const char *file_map(struct arena *arena, const char *path, size_t *length);
/* Appends what `fd` gives until its end, or until `content` overflows. -1 leaves errno. */
int file_drain(int fd, struct buf *content);
/* -1 leaves errno. */
int file_write_all(int fd, const char *bytes, size_t length);
/* The sorted names in a folder, without those that start with a dot. */
int file_list(struct arena *arena, const char *folder, struct strings *names, struct error *error);
bool file_exists(const char *path);
bool file_is_folder(const char *path);
/* Creates the folders that lead to `path`. */
int file_make_parents(struct arena *arena, const char *path, struct error *error);

/* The file that `path` links to; else `path`. */
const char *file_target(struct arena *arena, const char *path);
/* Creates an empty file beside `path`, with its mode and, where allowed, its group, to be filled
 * and given to file_commit. NULL on failure. */
const char *file_begin(struct arena *arena, const char *path, struct error *error);
/* Removes file_begin's latest file, unless it was committed. Safe in a signal handler. */
void file_discard_draft(void);
/* Syncs `draft` and renames it to `path`. On failure `draft` is removed and `path` untouched. */
int file_commit(const char *draft, const char *path, struct error *error);
/* Replaces `path` with `text`, all or nothing. */
int file_replace(struct arena *arena, const char *path, const char *text, struct error *error);

/* `relative` under the installation's prefix, the folder above this program's own. */
const char *file_installed(struct arena *arena, const char *relative);
/* The first executable called `name` in a colon-separated list of absolute folders, or NULL. */
const char *file_find_program(struct arena *arena, const char *name, const char *search_path);

#endif
