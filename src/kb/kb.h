/* The index: one immutable file of documents and the search tables derived from them. */
#ifndef HPCHELP_KB_KB_H
#define HPCHELP_KB_KB_H

#include "base/error.h"
#include "kb/db.h"
#include "model/answer.h"

/* Reading calls report no errors themselves: ask kb_check afterwards. */
struct kb {
    struct db db;
    const char *path;
    bool is_outdated; /* its search tables were another release's, and were rebuilt in memory */
};

/* Opens the documents. Call kb_close whether or not this succeeds. */
int kb_open(struct arena *arena, const char *path, struct kb *kb, struct error *error);
/* Call once before searching. */
void kb_prepare_search(struct kb *kb);
/* -1 if any read so far found the file damaged. */
int kb_check(const struct kb *kb, struct error *error);
void kb_close(struct kb *kb);

/* False if no answer has that id or alias, or the site hides it. */
bool kb_answer(struct kb *kb, const char *id, const char *lang, const char *site_lang,
               struct answer *answer);

/* Whether there is such an answer and the site does not hide it. */
bool kb_is_visible(struct kb *kb, const char *id);

/* Writes an index, all or nothing: on failure `path` is as it was. `core` is the index that the
 * library's core layer was read from, or NULL; its weights are then not learnt again. */
int kb_write(struct arena *arena, const struct library *library, const char *core, const char *path,
             struct error *error);

#endif
