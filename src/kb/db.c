#include "kb/db.h"

#include "base/buf.h"
#include "kb/tokenizer.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

/* SQLite would blame the disk for a full quota. */
static const char *cause_of(int code, const char *usual)
{
    const bool is_over_limit =
        (code & UINT8_MAX) == SQLITE_IOERR && (errno == EDQUOT || errno == EFBIG);
    return is_over_limit ? strerror(errno) : usual;
}

static void check(struct db *db, int code)
{
    if (code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE)
        db_fail(db, cause_of(code, db->handle ? sqlite3_errmsg(db->handle) : sqlite3_errstr(code)));
}

void db_fail(struct db *db, const char *why)
{
    if (!db->failure)
        db->failure = arena_strdup(db->arena, why);
}

int64_t db_file_size(const struct db *db)
{
    sqlite3_file *file = NULL;
    sqlite3_int64 size = 0;
    if (db->handle &&
        sqlite3_file_control(db->handle, "main", SQLITE_FCNTL_FILE_POINTER, &file) == SQLITE_OK &&
        file->pMethods)
        file->pMethods->xFileSize(file, &size);
    return size;
}

void db_open(struct db *db, const char *path, bool writable)
{
    struct buf uri = {.arena = db->arena};
    buf_puts(&uri, "file:");
    for (const unsigned char *byte = (const unsigned char *)path; *byte; byte++)
        buf_printf(&uri, isalnum(*byte) ? "%c" : "%%%02X", *byte);
    buf_puts(&uri, writable ? "" : "?immutable=1");
    const int access = writable ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
    check(db, sqlite3_open_v2(buf_text(&uri), &db->handle,
                              access | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL));
    if (!db->failure)
        check(db, tokenizer_register(db->handle));
    /* Most pages are read once, and reusing a few buffers is quicker than touching new memory. */
    if (!writable)
        db_exec(db, "PRAGMA main.cache_size = 24");
}

void db_reset(struct db *db)
{
    VEC_EACH (statement, &db->statements)
        sqlite3_finalize(*statement);
    db->statements.count = 0;
}

void db_close(struct db *db)
{
    db_reset(db);
    sqlite3_close(db->handle);
    db->handle = NULL;
}

void db_exec(struct db *db, const char *sql)
{
    if (!db->failure)
        check(db, sqlite3_exec(db->handle, sql, NULL, NULL, NULL));
}

sqlite3_stmt *db_prepare(struct db *db, const char *sql)
{
    sqlite3_stmt *statement = NULL;
    VEC_EACH (earlier, &db->statements) {
        if (!db->failure && str_eq(sqlite3_sql(*earlier), sql)) {
            sqlite3_reset(*earlier);
            return *earlier;
        }
    }
    if (!db->failure)
        check(db, sqlite3_prepare_v2(db->handle, sql, -1, &statement, NULL));
    if (statement)
        *VEC_ADD(db->arena, &db->statements) = statement;
    return statement;
}

void db_bind(sqlite3_stmt *statement, int position, const char *text)
{
    if (statement)
        sqlite3_bind_text(statement, position, text, -1, SQLITE_STATIC);
}

void db_ask(sqlite3_stmt *statement, const char *text)
{
    sqlite3_reset(statement);
    db_bind(statement, 1, text);
}

bool db_step(struct db *db, sqlite3_stmt *statement)
{
    if (db->failure)
        return false;
    const int code = sqlite3_step(statement);
    check(db, code);
    if (code != SQLITE_ROW)
        sqlite3_reset(statement);
    return code == SQLITE_ROW;
}

const char *db_text(const struct db *db, sqlite3_stmt *statement, int column)
{
    return arena_strdup(db->arena, (const char *)sqlite3_column_text(statement, column));
}

struct strings db_column(struct db *db, const char *sql, const char *parameter)
{
    struct strings values = {0};
    sqlite3_stmt *statement = db_prepare(db, sql);
    if (parameter)
        db_bind(statement, 1, parameter);
    while (db_step(db, statement)) {
        const char *value = db_text(db, statement, 0);
        if (value)
            strings_add(db->arena, &values, value);
    }
    return values;
}

const char *db_value(struct db *db, const char *sql, const char *parameter)
{
    const struct strings values = db_column(db, sql, parameter);
    return values.count ? values.items[0] : NULL;
}

void db_copy(struct db *db, const char *schema, const struct db *source)
{
    if (db->failure)
        return;
    sqlite3_backup *backup = sqlite3_backup_init(db->handle, schema, source->handle, "main");
    const int code = backup ? sqlite3_backup_step(backup, -1) : SQLITE_ERROR;
    sqlite3_backup_finish(backup);
    if (code != SQLITE_DONE)
        db_fail(db, cause_of(code, sqlite3_errstr(code)));
}
