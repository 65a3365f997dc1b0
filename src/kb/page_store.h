/* The tables that hold the centre's pages. They are documents: every later release must read
 * them. An index without pages has none. Pages, and sections, are numbered in order from 0. */
#ifndef HPCHELP_KB_PAGE_STORE_H
#define HPCHELP_KB_PAGE_STORE_H

#include "kb/db.h"
#include "model/excerpt.h"

void page_store_write(struct db *db, const struct site_pages *pages);
bool page_store_exists(struct db *db);
struct site_pages page_store_read(struct db *db);
/* The section with that number and, until about `limit` stored bytes are read, the deeper ones
 * that follow it. False if there is none. */
bool page_store_excerpt(struct db *db, size_t section, size_t limit, struct excerpt *excerpt);
/* The whole of what `name` stands for: a path (its extension may be left out) or an address,
 * perhaps with `#anchor`, or `#N` for its Nth section. Of several pages with that name, the one in
 * `lang`. False if there is none. */
bool page_store_open(struct db *db, const char *name, const char *lang, struct excerpt *excerpt);
/* What `name` may have meant: the sections of its page, or else every page. */
struct strings page_store_names(struct db *db, const char *name);

#endif
