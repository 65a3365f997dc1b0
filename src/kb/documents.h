/* The tables that hold an index's documents. Every later release must read them. */
#ifndef HPCHELP_KB_DOCUMENTS_H
#define HPCHELP_KB_DOCUMENTS_H

#include "kb/db.h"
#include "model/library.h"

enum {
    DOCUMENTS_APPLICATION_ID = 0x48504348, /* "HPCH" */
    DOCUMENTS_FORMAT = 1,
};

void documents_write(struct db *db, const struct library *library);
/* Everything. */
void documents_read(struct db *db, struct library *library);
/* Adds the entries with this id, without phrasings, and of the core's texts only that in `lang`,
 * or else in English. */
void documents_read_answer(struct db *db, const char *id, const char *lang,
                           struct library *library);
/* Adds every entry, without its texts. */
void documents_read_keys(struct db *db, struct library *library);
/* The site's facts in their stored form, or NULL. */
const char *documents_site(struct db *db);
/* The id that `name` is or stands for, or NULL. */
const char *documents_resolve(struct db *db, const char *name);
/* Whether the site hides the answer. */
bool documents_hide(struct db *db, const char *id);
struct strings documents_ids(struct db *db);

#endif
