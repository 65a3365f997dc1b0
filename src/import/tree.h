/* Building the tree of an imported page, so that all dialects give the same shapes. */
#ifndef HPCHELP_IMPORT_TREE_H
#define HPCHELP_IMPORT_TREE_H

#include "model/doc.h"

/* A heading for the caller to fill with inlines; `level` starts at 1. `anchor` is its explicit id,
 * NULL to have the generator's rule make one, or "" if the published page has none. It starts a
 * section if only groups enclose it. */
struct doc *tree_heading(struct arena *arena, struct doc *parent, int level, const char *anchor);
/* A folded block with a title, such as a question of a FAQ: a group for the caller to add blocks
 * to, whose first child, *title, takes the inlines of the title. If only groups enclose it, it
 * becomes a section below the current one, which goes on after it. `anchor` may be NULL. */
struct doc *tree_entry(struct arena *arena, struct doc *parent, const char *anchor,
                       struct doc **title);
/* Whether a folded block on the page at `path` should be an entry: its title asks or tells
 * something, and does not just say "Output" or "Click to see the script". `kind` may be NULL. */
bool tree_suits_entry(struct arena *arena, const char *path, const char *kind, const char *title);
/* An admonition: a quote for the caller to add blocks to. It starts with the plain `title` in bold,
 * or else with the name of `kind` ("note", "warning", ...) in `lang`. Both may be NULL. */
struct doc *tree_admonition(struct arena *arena, struct doc *parent, const char *kind,
                            const char *title, const char *lang);
/* Whether `kind`, in lower case, is a usual kind of admonition. */
bool tree_is_admonition(const char *kind);
/* A paragraph in bold: the name of a tab, a caption, a term. Nothing for NULL or "". */
void tree_label(struct arena *arena, struct doc *parent, const char *text);
/* A block of code, without blank lines at its ends. Nothing if it is all blank. */
void tree_code(struct arena *arena, struct doc *parent, const char *language, const char *text);
/* A DOC_TEXT or DOC_CODE with a copy of `text`. */
void tree_leaf(struct arena *arena, struct doc *parent, enum doc_kind kind, const char *text);
/* All the text in `doc`, on one line and trimmed. */
char *tree_text(struct arena *arena, const struct doc *doc);

/* The level of a heading, 0 for the title of an entry; and its anchor as it was given. */
int tree_heading_level(const struct doc *heading);
const char *tree_heading_anchor(const struct doc *heading);
bool tree_is_entry(const struct doc *doc);

#endif
