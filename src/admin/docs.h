/* The documentation that a pack and the command line name. */
#ifndef HPCHELP_ADMIN_DOCS_H
#define HPCHELP_ADMIN_DOCS_H

#include "import/import.h"
#include "model/library.h"

struct docs_sources {
    struct import_source *items;
    size_t count;
};

/* Notes `--docs`, `--docs-lang` or `--docs-url`. The last two belong to the `--docs` before them,
 * or to the first. */
void docs_option(struct arena *arena, struct docs_sources *sources, const char *option,
                 const char *value);
/* Their locations. */
struct strings docs_locations(struct arena *arena, const struct docs_sources *sources);
/* Reads the `docs:` of the pack in the folder `pack`, which may be NULL, and then `given`. If there
 * are any, their pages replace those of `library`. */
int docs_load(struct import *import, const char *pack, const struct docs_sources *given,
              struct library *library, struct error *error);
/* To standard error, each once. */
void docs_print_warnings(const struct import *import);
/* One line; nothing if no documentation was read. */
void docs_print_summary(const struct import *import);

#endif
