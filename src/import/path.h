/* Paths of files and addresses, as strings. */
#ifndef HPCHELP_IMPORT_PATH_H
#define HPCHELP_IMPORT_PATH_H

#include "base/str.h"

/* What follows the last slash. */
const char *path_name(const char *path);
/* What precedes the last slash, or "". */
const char *path_folder(struct arena *arena, const char *path);
/* Without the extension of its last part. */
const char *path_stem(struct arena *arena, const char *path);
/* With a slash between them unless one is empty. */
const char *path_join(struct arena *arena, const char *folder, const char *name);
/* Absolute and without links, or NULL with errno set. */
const char *path_real(struct arena *arena, const char *path);
/* `path` relative to `folder`, "" for the folder itself, NULL if it is outside. */
const char *path_inside(const char *folder, const char *path);
/* Without empty parts, "." and "..", and so without a slash at either end. */
const char *path_simplify(struct arena *arena, const char *path);
/* With %XX for each byte that an address cannot hold, and the reverse. */
const char *path_escape(struct arena *arena, const char *path);
const char *path_unescape(struct arena *arena, const char *path);

#endif
