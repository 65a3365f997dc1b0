#include "kb/search_tables.h"

#include "base/units.h"
#include "kb/concepts.h"
#include "kb/corpus.h"
#include "kb/language.h"
#include "kb/literal.h"
#include "kb/page_tables.h"
#include "kb/weights.h"

#define LITERAL_COLUMNS                                                                    \
    "(skeleton TEXT, number INTEGER, claim INTEGER, PRIMARY KEY(skeleton, number, claim))" \
    " WITHOUT ROWID"

/* An empty id in search_answer stands for what is never offered: CORPUS_OUTSIDE, a hidden answer.
 */
static const char *const tables[][2] = {
    {"TABLE", "search_info(version INTEGER NOT NULL, has_site INTEGER NOT NULL)"},
    {"TABLE", "search_answer(number INTEGER PRIMARY KEY, id TEXT NOT NULL)"},
    {"VIRTUAL TABLE", "search_text USING fts5(text, content='', detail=none, tokenize=hpchelp)"},
    {"TABLE", "search_term(key INTEGER PRIMARY KEY, postings BLOB)"},
    {"TABLE", "search_error" LITERAL_COLUMNS},
    {"TABLE", "search_exact" LITERAL_COLUMNS},
};

bool search_tables_are_current(struct db *db)
{
    return db_value(db, "SELECT 1 FROM sqlite_master WHERE name = 'search_info'", NULL) &&
           units_parse_count(db_value(db, "SELECT version FROM search_info", NULL)) ==
               SEARCH_TABLES_VERSION;
}

bool search_tables_are_core(struct db *db)
{
    return search_tables_are_current(db) &&
           db_value(db, "SELECT 1 FROM search_info WHERE NOT has_site", NULL);
}

struct strings search_tables_ids(struct db *db)
{
    return db_column(db, "SELECT id FROM search_answer ORDER BY number", NULL);
}

static void insert(struct db *db, const char *sql, size_t number, const char *text)
{
    sqlite3_stmt *statement = db_prepare(db, sql);
    sqlite3_bind_int64(statement, 1, (sqlite3_int64)number);
    db_bind(statement, 2, text);
    db_step(db, statement);
}

static void add_layer(struct db *db, const struct corpus *corpus, enum layer layer)
{
    size_t next = 0;
    for (size_t number = 0; number < corpus->ids.count; number++) {
        struct buf all = {.arena = db->arena};
        const struct passage *passages = corpus->passages.items;
        for (; next < corpus->passages.count && passages[next].answer == number; next++)
            if (passages[next].layer == layer && number != CORPUS_OUTSIDE)
                buf_join(&all, "\n", passages[next].text);
        if (all.length || number == CORPUS_OUTSIDE)
            insert(db, "INSERT OR IGNORE INTO search_answer VALUES(?, ?)", number,
                   corpus->ids.items[number]);
        if (all.length)
            insert(db, "INSERT INTO search_text(rowid, text) VALUES(?, ?)",
                   SEARCH_ROWS_PER_ANSWER * number + layer, buf_text(&all));
    }
    db_exec(db, "INSERT INTO search_text(search_text) VALUES('optimize')");
    weights_add_layer(db, corpus, layer);
    literal_add_layer(db, corpus, layer);
}

static void build_core(struct db *db, const char *schema, const struct library *library,
                       const struct corpus *corpus)
{
    struct arena *arena = db->arena;
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        db_exec(db, arena_printf(arena, "CREATE %s %s.%s", tables[i][0], schema, tables[i][1]));
    db_exec(db,
            arena_printf(arena, "INSERT INTO search_info VALUES(%d, 0)", SEARCH_TABLES_VERSION));
    concepts_build(db, schema, &library->concepts);
    language_build(db, schema, corpus);
    add_layer(db, corpus, LAYER_CORE);
}

static void withdraw(struct db *db, const char *id)
{
    db_value(
        db,
        "DELETE FROM search_error WHERE number = (SELECT number FROM search_answer WHERE id = ?)",
        id);
    db_value(db, "UPDATE search_answer SET id = '' WHERE id = ?", id);
}

static void add_site(struct db *db, const char *schema, const struct library *library,
                     const struct corpus *corpus)
{
    db_exec(db, "UPDATE search_info SET has_site = 1");
    add_layer(db, corpus, LAYER_SITE);
    language_add_site(db, corpus);
    VEC_EACH (entry, &library->entries)
        if (entry->mode == MODE_HIDE)
            withdraw(db, entry->id);
    page_tables_build(db, schema, &library->pages, corpus);
}

void search_tables_build(struct db *db, const char *schema, const struct library *library,
                         bool has_core)
{
    const struct strings numbered = has_core ? search_tables_ids(db) : (struct strings){0};
    const struct corpus corpus = corpus_of(db->arena, library, &numbered);
    VEC_EACH (id, &numbered) /* a later release may have answers that these documents lack */
        if (!library_find(library, LAYER_CORE, *id) && !library_find(library, LAYER_SITE, *id))
            withdraw(db, *id);
    if (!has_core)
        build_core(db, schema, library, &corpus);
    if (library->site || library->pages.count)
        add_site(db, schema, library, &corpus);
}
