/* A pack's folder, read into a library. */
#ifndef HPCHELP_PACK_PACK_H
#define HPCHELP_PACK_PACK_H

#include "model/library.h"
#include "pack/source.h"

/* A folder that is called "core" and has no site.yaml holds the core answers. */
bool pack_is_core(struct arena *arena, const char *folder);
/* Adds the pack to `library`, which must already hold the core answers if this is a site pack.
 * The library is fit to store only if no problem was reported. */
void pack_read(struct reader *reader, const char *folder, struct library *library);

#endif
