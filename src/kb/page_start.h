/* Where to start reading a section that is too long for the screen. */
#ifndef HPCHELP_KB_PAGE_START_H
#define HPCHELP_KB_PAGE_START_H

#include "kb/db.h"
#include "model/excerpt.h"

/* A block of its first section: 0, unless one far down holds much more of the question. */
size_t page_start_of(struct db *db, const char *question, const struct excerpt *excerpt);

#endif
