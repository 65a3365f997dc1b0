/* An answer's Markdown: CommonMark with pipe tables, ::: variants and {{facts}}. */
#ifndef HPCHELP_PACK_MARKDOWN_H
#define HPCHELP_PACK_MARKDOWN_H

#include "model/doc.h"
#include "pack/source.h"

/* Parses `text`, which starts at `start`. Mistakes are reported; the result is never NULL. */
struct doc *markdown_read(struct reader *reader, struct place start, const char *text);

#endif
