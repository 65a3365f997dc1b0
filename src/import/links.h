/* Links between the pages of a folder. */
#ifndef HPCHELP_IMPORT_LINKS_H
#define HPCHELP_IMPORT_LINKS_H

#include "model/page.h"

/* Gives each link the address that a browser would open. One whose address cannot be known, or
 * that stays on its page, keeps only its text. */
void links_resolve(struct arena *arena, const struct site_pages *pages);

#endif
