/* The file of notices, as docs/banner.md describes it. */
#ifndef HPCHELP_READ_NOTICES_H
#define HPCHELP_READ_NOTICES_H

#include "model/notice.h"

/* Adds the notices in `text` to `notices`, and each mistake to `problems` as "PATH:LINE: ...".
 * A notice is left out if it has no text, or if its times cannot be read. */
void notices_parse(struct arena *arena, const char *path, const char *text, struct notices *notices,
                   struct strings *problems);

#endif
