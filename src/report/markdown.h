/* CommonMark, with pipe tables, from a resolved tree. No text of the tree can become markup. */
#ifndef HPCHELP_REPORT_MARKDOWN_H
#define HPCHELP_REPORT_MARKDOWN_H

#include "model/doc.h"

/* The children of `group`, ending in a newline. */
void markdown_blocks(struct buf *out, const struct doc *group);

#endif
