/* SQLite with a sticky failure: after one, every call does nothing, so one check serves many. */
#ifndef HPCHELP_KB_DB_H
#define HPCHELP_KB_DB_H

#include "base/str.h"

#include <sqlite3.h>

struct db {
    struct arena *arena;
    sqlite3 *handle;
    const char *failure;
    VEC(sqlite3_stmt *) statements;
};

/* A read-only file is opened as immutable: no locks, so any number of nodes may share it. */
void db_open(struct db *db, const char *path, bool writable);
/* Of the file that is open, whose name may be another's by now. */
int64_t db_file_size(const struct db *db);
/* Safe on one that failed to open. */
void db_close(struct db *db);
/* Forgets every statement, which ends all reading. */
void db_reset(struct db *db);
/* Makes a schema of `db` a copy of `source`. */
void db_copy(struct db *db, const char *schema, const struct db *source);
void db_fail(struct db *db, const char *why);
void db_exec(struct db *db, const char *sql);
/* The database keeps the statement, and gives the same one, reset, for the same text. */
sqlite3_stmt *db_prepare(struct db *db, const char *sql);
/* Starts `statement` afresh with `text` as its first parameter. */
void db_ask(sqlite3_stmt *statement, const char *text);
/* `text` may be NULL, and must last until the statement has run. */
void db_bind(sqlite3_stmt *statement, int position, const char *text);
/* True if there is a row. At the end the statement is reset. */
bool db_step(struct db *db, sqlite3_stmt *statement);
/* A copy of a column of the current row; NULL for NULL. */
const char *db_text(const struct db *db, sqlite3_stmt *statement, int column);
/* The first column of every row. `parameter` may be NULL. */
struct strings db_column(struct db *db, const char *sql, const char *parameter);
/* The first of those, or NULL. */
const char *db_value(struct db *db, const char *sql, const char *parameter);

#endif
