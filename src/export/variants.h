/* One text for all audiences: what they share stands once, and the rest under their names. */
#ifndef HPCHELP_EXPORT_VARIANTS_H
#define HPCHELP_EXPORT_VARIANTS_H

#include "export/edition.h"

/* Appends `body` as HTML. True if the audiences differ anywhere. */
bool variants_write(struct buf *out, const struct edition *edition, const struct doc *body);

#endif
