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

#endif
