/* reStructuredText as Sphinx sites write it. */
#ifndef HPCHELP_IMPORT_RST_H
#define HPCHELP_IMPORT_RST_H

#include "import/dialect.h"

void rst_import(struct draft *draft, const char *text);
/* Adds the blocks of a piece of it to `parent`, which is nested `depth` deep. */
void rst_read(struct draft *draft, struct doc *parent, int depth, const char *text);

#endif
