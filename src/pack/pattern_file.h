/* patterns.txt: the lines of a log that lead to an answer. */
#ifndef HPCHELP_PACK_PATTERN_FILE_H
#define HPCHELP_PACK_PATTERN_FILE_H

#include "pack/source.h"

/* Its patterns as "ROLE REGEX". Mistakes are reported and left out. */
struct strings pattern_file_read(struct reader *reader, const char *path);

#endif
