/* The folder that a web copy is written to. It lists what it wrote in a file of its own, and never
 * overwrites or removes anything else. */
#ifndef HPCHELP_EXPORT_FOLDER_H
#define HPCHELP_EXPORT_FOLDER_H

#include "base/error.h"
#include "base/map.h"

/* `files` maps relative paths to texts. The folder must be new, empty or an earlier copy. If it is
 * none of these, or a foreign file is in the way, nothing is touched. */
int folder_write(const char *folder, const struct map *files, struct error *error);

#endif
