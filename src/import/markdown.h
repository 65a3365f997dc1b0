/* Markdown as site generators write it. */
#ifndef HPCHELP_IMPORT_MARKDOWN_H
#define HPCHELP_IMPORT_MARKDOWN_H

#include "import/dialect.h"

void markdown_import(struct draft *draft, const char *text);

#endif
