#include "kb/page_tables.h"

#include "kb/page_terms.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A stored posting is the distance from the unit before, in groups of seven bits, lowest first;
 * then one byte for a weight between 0 and 1. */
enum { MORE = 0x80, GROUP_BITS = 7, MAX_SHIFT = 28, MAX_POSTING_SIZE = 6 };

static const char *const tables[][2] = {
    {"TABLE", "search_page_term(term TEXT PRIMARY KEY, postings BLOB) WITHOUT ROWID"},
    {"VIRTUAL TABLE", "search_page_text USING fts5(terms, content='', detail=none,"
                      " columnsize=0, tokenize=\"ascii tokenchars '_+'\")"},
};

static int by_key(const void *a, const void *b)
{
    return strcmp(((const struct map_entry *)a)->key, ((const struct map_entry *)b)->key);
}

static size_t encode(const struct unit_weights *weights, unsigned char *blob)
{
    size_t length = 0;
    uint32_t last = 0;
    VEC_EACH (at, weights) {
        uint32_t gap = at->unit - last;
        for (; gap >= MORE; gap >>= GROUP_BITS)
            blob[length++] = (unsigned char)(gap | MORE);
        blob[length++] = (unsigned char)gap;
        blob[length++] = (unsigned char)lrintf(UINT8_MAX * (at->weight < 1 ? at->weight : 1));
        last = at->unit;
    }
    return length;
}

/* The map cannot be searched afterwards: SQLite inserts faster in order. */
static void write_terms(struct db *db, struct page_terms *terms)
{
    struct map *map = &terms->terms;
    unsigned char *blob = arena_array(map->arena, terms->units + 1, MAX_POSTING_SIZE);
    if (map->entries.count)
        qsort(map->entries.items, map->entries.count, sizeof *map->entries.items, by_key);
    sqlite3_stmt *insert = db_prepare(db, "INSERT INTO search_page_term VALUES(?, ?)");
    VEC_EACH (entry, &map->entries) {
        db_ask(insert, entry->key);
        sqlite3_bind_blob(insert, 2, blob, (int)encode(entry->value, blob), SQLITE_STATIC);
        db_step(db, insert);
    }
}

void page_tables_build(struct db *db, const char *schema, const struct site_pages *pages,
                       const struct corpus *answers)
{
    (void)answers;
    if (!pages->count)
        return;
    struct arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        db_exec(db, arena_printf(&arena, "CREATE %s %s.%s", tables[i][0], schema, tables[i][1]));
    struct page_terms terms = page_terms_of(&arena, pages);
    sqlite3_stmt *insert =
        db_prepare(db, "INSERT INTO search_page_text(rowid, terms) VALUES(?, ?)");
    for (size_t number = 0; number < terms.texts.count; number++) {
        sqlite3_bind_int64(insert, 1, (sqlite3_int64)number);
        db_bind(insert, 2, terms.texts.items[number]);
        db_step(db, insert);
    }
    db_exec(db, "INSERT INTO search_page_text(search_page_text) VALUES('optimize')");
    write_terms(db, &terms);
    arena_release(&arena);
}

size_t page_tables_add(struct db *db, const char *term, double share, float *scores, size_t count)
{
    sqlite3_stmt *select = db_prepare(db, "SELECT postings FROM search_page_term WHERE term = ?");
    db_bind(select, 1, term);
    if (!db_step(db, select))
        return 0;
    const unsigned char *blob = sqlite3_column_blob(select, 0);
    const size_t length = (size_t)sqlite3_column_bytes(select, 0);
    const float step = (float)(share / UINT8_MAX);
    size_t units = 0;
    for (size_t at = 0, unit = 0, shift = 0; at + 1 < length && shift <= MAX_SHIFT;) {
        const unsigned byte = blob[at++];
        unit += (size_t)(byte & (MORE - 1)) << shift;
        shift = byte & MORE ? shift + GROUP_BITS : 0;
        if (byte & MORE)
            continue;
        if (unit >= count)
            break;
        scores[unit] += step * (float)blob[at++];
        units++;
    }
    return units;
}
