/* site.yaml */
#ifndef HPCHELP_PACK_SITE_FILE_H
#define HPCHELP_PACK_SITE_FILE_H

#include "pack/source.h"

enum { PACK_FORMAT = 1 };

/* The file in the form that site_load reads. NULL if it cannot be read at all. */
const char *site_file_read(struct reader *reader, const char *path);

#endif
