#include "kb/documents.h"

#include "kb/chat_files.h"
#include "kb/page_store.h"

static const char schema[] =
    "CREATE TABLE site(facts TEXT NOT NULL);"
    "CREATE TABLE entry(id TEXT NOT NULL, layer INTEGER NOT NULL, keys TEXT NOT NULL,"
    " PRIMARY KEY(id, layer));"
    "CREATE TABLE off_topic(line TEXT NOT NULL);"
    "CREATE TABLE concept(line TEXT NOT NULL);"
    "CREATE TABLE situation(id TEXT NOT NULL, layer INTEGER NOT NULL, lines TEXT NOT NULL,"
    " PRIMARY KEY(id, layer));"
    "CREATE TABLE alias(name TEXT PRIMARY KEY, id TEXT NOT NULL);"
    "CREATE TABLE text(id TEXT NOT NULL, layer INTEGER NOT NULL, lang TEXT NOT NULL, title TEXT,"
    " body TEXT, keywords TEXT, phrasings TEXT, PRIMARY KEY(id, layer, lang));";

static sqlite3_stmt *for_entry(struct db *db, const char *sql, const struct entry *entry)
{
    sqlite3_stmt *statement = db_prepare(db, sql);
    db_bind(statement, 1, entry->id);
    sqlite3_bind_int(statement, 2, (int)entry->layer);
    return statement;
}

static void write_entry(struct db *db, const struct entry *entry)
{
    sqlite3_stmt *insert = for_entry(db, "INSERT INTO entry VALUES(?, ?, ?)", entry);
    db_bind(insert, 3, json_finish(db->arena, entry_to_json(entry)));
    db_step(db, insert);
    insert = for_entry(db, "INSERT INTO situation VALUES(?, ?, ?)", entry);
    db_bind(insert, 3, strings_join(db->arena, &entry->situations, "\n"));
    db_step(db, insert);
    VEC_EACH (alias, &entry->aliases) {
        insert = db_prepare(db, "INSERT OR REPLACE INTO alias VALUES(?, ?)");
        db_bind(insert, 1, *alias);
        db_bind(insert, 2, entry->id);
        db_step(db, insert);
    }
    VEC_EACH (text, &entry->texts) {
        insert = for_entry(db, "INSERT INTO text VALUES(?, ?, ?, ?, ?, ?, ?)", entry);
        db_bind(insert, 3, text->lang);
        db_bind(insert, 4, text->title);
        db_bind(insert, 5, text->body ? doc_encode(db->arena, text->body) : NULL);
        db_bind(insert, 6, strings_join(db->arena, &text->keywords, "\n"));
        db_bind(insert, 7, strings_join(db->arena, &text->phrasings, "\n"));
        db_step(db, insert);
    }
}

void documents_write(struct db *db, const struct library *library)
{
    db_exec(db, arena_printf(db->arena, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                             DOCUMENTS_APPLICATION_ID, DOCUMENTS_FORMAT));
    db_exec(db, schema);
    if (library->site)
        db_value(db, "INSERT INTO site VALUES(?)", library->site);
    VEC_EACH (entry, &library->entries)
        write_entry(db, entry);
    chat_files_write(db, &library->chat);
    VEC_EACH (line, &library->off_topic)
        db_value(db, "INSERT INTO off_topic VALUES(?)", *line);
    VEC_EACH (line, &library->concepts)
        db_value(db, "INSERT INTO concept VALUES(?)", *line);
    page_store_write(db, &library->pages);
}

static void read_texts(struct db *db, const char *lang, struct entry *entry)
{
    sqlite3_stmt *select = for_entry(
        db,
        lang ? "SELECT lang, title, body, NULL, NULL FROM text WHERE id = ?1 AND layer = ?2"
               " AND (layer > 0 OR lang = coalesce((SELECT lang FROM text WHERE id = ?1"
               " AND layer = 0 AND lang = ?3), 'en'))"
             : "SELECT lang, title, body, keywords, phrasings FROM text WHERE id = ? AND layer = ?",
        entry);
    if (lang)
        db_bind(select, 3, lang);
    while (db_step(db, select)) {
        const char *body = db_text(db, select, 2);
        struct text *text = VEC_ADD(db->arena, &entry->texts);
        *text = (struct text){
            .lang = db_text(db, select, 0),
            .title = db_text(db, select, 1),
            .body = body ? doc_decode(db->arena, body) : NULL,
            .keywords = str_split(db->arena, db_text(db, select, 3), "\n"),
            .phrasings = str_split(db->arena, db_text(db, select, 4), "\n"),
        };
        if (!text->lang || (body && !text->body))
            db_fail(db, "a text cannot be decoded");
    }
}

/* From a row of id, layer and keys. */
static struct entry *read_entry(struct db *db, sqlite3_stmt *row, struct library *library)
{
    struct entry *entry = VEC_ADD(db->arena, &library->entries);
    entry->id = db_text(db, row, 0);
    entry->layer = sqlite3_column_int(row, 1) ? LAYER_SITE : LAYER_CORE;
    json_t *keys = json_loads(db_text(db, row, 2), 0, NULL);
    if (!keys)
        db_fail(db, "an entry cannot be decoded");
    entry_from_json(db->arena, keys, entry);
    json_decref(keys);
    return entry;
}

static void read_entries(struct db *db, const char *id, const char *lang, struct library *library)
{
    sqlite3_stmt *select = db_prepare(db, "SELECT id, layer, keys FROM entry WHERE id = ?");
    db_bind(select, 1, id);
    while (db_step(db, select))
        read_texts(db, lang, read_entry(db, select, library));
}

void documents_read_keys(struct db *db, struct library *library)
{
    sqlite3_stmt *select = db_prepare(db, "SELECT id, layer, keys FROM entry ORDER BY id, layer");
    while (db_step(db, select))
        read_entry(db, select, library);
}

void documents_read(struct db *db, struct library *library)
{
    library->site = documents_site(db);
    library->chat = chat_files_read(db, NULL);
    library->off_topic = db_column(db, "SELECT line FROM off_topic ORDER BY rowid", NULL);
    library->concepts = db_column(db, "SELECT line FROM concept ORDER BY rowid", NULL);
    library->pages = page_store_read(db);
    const struct strings ids = documents_ids(db);
    VEC_EACH (id, &ids)
        read_entries(db, *id, NULL, library);
    VEC_EACH (entry, &library->entries) {
        sqlite3_stmt *select =
            for_entry(db, "SELECT lines FROM situation WHERE id = ? AND layer = ?", entry);
        while (db_step(db, select))
            entry->situations = str_split(db->arena, db_text(db, select, 0), "\n");
    }
}

void documents_read_answer(struct db *db, const char *id, const char *lang, struct library *library)
{
    read_entries(db, id, lang, library);
}

const char *documents_site(struct db *db)
{
    return db_value(db, "SELECT facts FROM site", NULL);
}

const char *documents_resolve(struct db *db, const char *name)
{
    return db_value(
        db, "SELECT id FROM entry WHERE id = ?1 UNION ALL SELECT id FROM alias WHERE name = ?1",
        name);
}

bool documents_hide(struct db *db, const char *id)
{
    const char *stored = db_value(db, "SELECT keys FROM entry WHERE id = ? AND layer > 0", id);
    json_t *keys = stored ? json_loads(stored, 0, NULL) : NULL;
    struct entry entry = {0};
    entry_from_json(db->arena, keys, &entry);
    json_decref(keys);
    return entry.mode == MODE_HIDE;
}

struct strings documents_ids(struct db *db)
{
    return db_column(db, "SELECT DISTINCT id FROM entry ORDER BY id", NULL);
}
