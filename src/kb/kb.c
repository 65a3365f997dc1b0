#include "kb/kb.h"

#include "base/file.h"
#include "base/units.h"
#include "kb/documents.h"
#include "kb/search_tables.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int64_t pragma(struct kb *kb, const char *name)
{
    return units_parse_count(
        db_value(&kb->db, arena_printf(kb->db.arena, "PRAGMA %s", name), NULL));
}

int kb_open(struct arena *arena, const char *path, struct kb *kb, struct error *error)
{
    *kb = (struct kb){.db.arena = arena, .path = path};
    struct stat status;
    if (stat(path, &status) < 0 || access(path, R_OK) < 0)
        return error_set(error, ERROR_INDEX_MISSING, "%s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return error_set(error, ERROR_INDEX_MISSING, "%s: not a regular file", path);
    db_open(&kb->db, path, false);
    if (pragma(kb, "application_id") != DOCUMENTS_APPLICATION_ID)
        db_fail(&kb->db, "not an hpchelp index");
    if (pragma(kb, "user_version") > DOCUMENTS_FORMAT)
        return error_set(error, ERROR_INDEX_NEWER, "%s", path);
    if (db_file_size(&kb->db) < units_multiply(pragma(kb, "page_count"), pragma(kb, "page_size")))
        db_fail(&kb->db, "the file is truncated");
    return kb_check(kb, error);
}

/* Copies the search tables of the index `core` into `schema`, if they are this release's, no site
 * has added to them, and they know all core answers of `library`. */
static bool borrow_search_tables(struct db *db, const char *schema, const char *core,
                                 const struct library *library)
{
    struct db source = {.arena = db->arena};
    db_open(&source, core, false);
    bool fits = search_tables_are_core(&source);
    const struct strings ids = search_tables_ids(&source);
    VEC_EACH (entry, &library->entries)
        fits &= entry->layer != LAYER_CORE || strings_has(&ids, entry->id);
    const struct strings documents = db_column(
        &source, "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'search_*'",
        NULL);
    if (fits) {
        db_copy(db, schema, &source);
        VEC_EACH (table, &documents)
            db_exec(db, arena_printf(db->arena, "DROP TABLE %s.\"%s\"", schema, *table));
    }
    db_close(&source);
    return fits;
}

void kb_prepare_search(struct kb *kb)
{
    if (search_tables_are_current(&kb->db))
        return;
    struct library library = {0};
    documents_read(&kb->db, &library);
    /* Temporary tables hide the file's tables of the same names. */
    db_reset(&kb->db);
    db_exec(&kb->db, "PRAGMA temp_store = MEMORY; CREATE TEMP TABLE opened(x); DROP TABLE opened");
    const char *core = file_installed(kb->db.arena, "share/hpchelp/core.db");
    const bool has_core = borrow_search_tables(&kb->db, "temp", core, &library);
    db_exec(&kb->db, "BEGIN");
    search_tables_build(&kb->db, "temp", &library, has_core);
    db_exec(&kb->db, "COMMIT");
    kb->is_outdated = true;
}

int kb_check(const struct kb *kb, struct error *error)
{
    if (kb->db.failure)
        return error_set(error, ERROR_INDEX_DAMAGED, "%s: %s", kb->path, kb->db.failure);
    return 0;
}

void kb_close(struct kb *kb)
{
    db_close(&kb->db);
}

bool kb_answer(struct kb *kb, const char *id, const char *lang, const char *site_lang,
               struct answer *answer)
{
    struct library layers = {0};
    id = documents_resolve(&kb->db, id);
    if (!id)
        return false;
    documents_read_answer(&kb->db, id, lang, &layers);
    return answer_merge(kb->db.arena, library_find(&layers, LAYER_CORE, id),
                        library_find(&layers, LAYER_SITE, id), lang, site_lang, answer);
}

bool kb_is_visible(struct kb *kb, const char *id)
{
    id = documents_resolve(&kb->db, id);
    return id && !documents_hide(&kb->db, id);
}

int kb_write(struct arena *arena, const struct library *library, const char *core, const char *path,
             struct error *error)
{
    const char *draft = file_begin(arena, path, error);
    if (!draft)
        return -1;
    struct db db = {.arena = arena};
    db_open(&db, draft, true);
    db_exec(&db, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -65536");
    const bool has_core = core && borrow_search_tables(&db, "main", core, library);
    db_exec(&db, "BEGIN");
    documents_write(&db, library);
    search_tables_build(&db, "main", library, has_core);
    db_exec(&db, "COMMIT");
    db_close(&db);
    if (db.failure) {
        unlink(draft);
        return error_set(error, ERROR_FILE, "%s: %s", path, db.failure);
    }
    return file_commit(draft, path, error);
}
