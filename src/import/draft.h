/* What the framework, and no dialect, needs of a draft. */
#ifndef HPCHELP_IMPORT_DRAFT_H
#define HPCHELP_IMPORT_DRAFT_H

#include "import/dialect.h"

/* The file as clean UTF-8, or NULL and why not. `lang` may be NULL. */
const char *draft_read_file(struct arena *arena, const char *file, const char *lang,
                            const char **cause);
/* Counts `text` towards the page's IMPORT_MARK_LIMIT. Why it must not be read, or NULL. */
const char *draft_refusal(struct draft *draft, const char *text);

#endif
