#include "kb/search_tables.h"

#include "base/units.h"
#include "kb/corpus.h"
#include "kb/language.h"
#include "kb/literal.h"
#include "kb/page_tables.h"
#include "kb/weights.h"

static const char *const tables[][2] = {
    {"TABLE", "search_info(version INTEGER NOT NULL)"},
    {"TABLE", "search_answer(number INTEGER PRIMARY KEY, id TEXT NOT NULL)"},
    {"VIRTUAL TABLE", "search_text USING fts5(text, content='', detail=none, tokenize=hpchelp)"},
};

bool search_tables_are_current(struct db *db)
{
    return db_value(db, "SELECT 1 FROM sqlite_master WHERE name = 'search_info'", NULL) &&
           units_parse_count(db_value(db, "SELECT version FROM search_info", NULL)) ==
               SEARCH_TABLES_VERSION;
}

static void insert(struct db *db, const char *sql, size_t number, const char *text)
{
    sqlite3_stmt *statement = db_prepare(db, sql);
    sqlite3_bind_int64(statement, 1, (sqlite3_int64)number);
    db_bind(statement, 2, text);
    db_step(db, statement);
}

void search_tables_build(struct db *db, const char *schema, const struct library *library)
{
    struct arena *arena = db->arena;
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        db_exec(db, arena_printf(arena, "CREATE %s %s.%s", tables[i][0], schema, tables[i][1]));
    db_exec(db, arena_printf(arena, "INSERT INTO search_info VALUES(%d)", SEARCH_TABLES_VERSION));

    const struct corpus corpus = corpus_of(arena, library);
    size_t next = 0;
    for (size_t number = 0; number < corpus.ids.count; number++) {
        struct buf all = {.arena = arena};
        for (; next < corpus.passages.count && corpus.passages.items[next].answer == number; next++)
            buf_join(&all, "\n", corpus.passages.items[next].text);
        insert(db, "INSERT INTO search_answer VALUES(?, ?)", number, corpus.ids.items[number]);
        insert(db, "INSERT INTO search_text(rowid, text) VALUES(?, ?)", number, buf_text(&all));
    }
    db_exec(db, "INSERT INTO search_text(search_text) VALUES('optimize')");
    weights_build(db, schema, &corpus);
    literal_build(db, schema, &corpus);
    language_build(db, schema, &corpus);
    page_tables_build(db, schema, &library->pages, &corpus);
}
