#include "kb/page_tables.h"

#include "kb/page_bridge.h"
#include "kb/page_titles.h"
#include "kb/page_uses.h"

#include <stdlib.h>
#include <string.h>

/* A stored posting is the distance from the unit before, in groups of seven bits, lowest first;
 * then one byte for a weight between 0 and `greatest_weight`. */
enum { MORE = 0x80, GROUP_BITS = 7, MAX_SHIFT = 28, MAX_POSTING_SIZE = 6 };

static const float greatest_weight = 1.5F;

static const char *const tables[][2] = {
    {"TABLE", "search_page(number INTEGER PRIMARY KEY, sections INTEGER, family INTEGER)"},
    {"TABLE", "search_page_term(term TEXT PRIMARY KEY, postings BLOB) WITHOUT ROWID"},
    {"VIRTUAL TABLE", "search_page_text USING fts5(terms, content='', detail=none,"
                      " columnsize=0, tokenize=\"ascii tokenchars '_@'\")"},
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
        const float weight = at->weight < greatest_weight ? at->weight : greatest_weight;
        blob[length++] = (unsigned char)(weight * (UINT8_MAX / greatest_weight) + 0.5F);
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

/* Gives FTS5 each term of each page once. */
static void write_texts(struct db *db, const struct page_terms *terms)
{
    struct arena scratch = {0};
    const size_t count = terms->units - terms->sections;
    struct buf *texts = arena_array(&scratch, count, sizeof *texts);
    for (size_t number = 0; number < count; number++)
        texts[number].arena = &scratch;
    VEC_EACH (entry, &terms->terms.entries) {
        const struct unit_weights *weights = entry->value;
        for (size_t i = weights->count; i > 0 && weights->items[i - 1].unit >= terms->sections; i--)
            buf_join(&texts[weights->items[i - 1].unit - terms->sections], " ", entry->key);
    }
    sqlite3_stmt *insert =
        db_prepare(db, "INSERT INTO search_page_text(rowid, terms) VALUES(?, ?)");
    for (size_t number = 0; number < count; number++) {
        sqlite3_bind_int64(insert, 1, (sqlite3_int64)number);
        db_bind(insert, 2, buf_text(&texts[number]));
        db_step(db, insert);
    }
    db_exec(db, "INSERT INTO search_page_text(search_page_text) VALUES('optimize')");
    arena_release(&scratch);
}

/* What the paths of a page and its translations share: all but `pt/`, `pt-BR/`, `.pt`, and the
 * folders between which generators keep languages. */
static const char *family_name(struct arena *arena, const struct site_page *page)
{
    static const char *const layout[] = {"docs", "i18n", "docusaurus-plugin-content-docs",
                                         "current", NULL};
    const struct strings parts = str_split(arena, page->path, "/.");
    struct buf name = {.arena = arena};
    VEC_EACH (part, &parts) {
        const char *rest = str_after(*part, page->lang);
        const bool is_language =
            rest && (!*rest || (strchr("-_", *rest) && strlen(rest) == strlen("-BR")));
        if (!is_language && !str_listed(layout, *part))
            buf_join(&name, "/", *part);
    }
    return buf_text(&name);
}

static const char *title_of(const struct site_page *page)
{
    return page->title ? page->title : "";
}

static const char *content_of(struct arena *arena, const struct site_page *page)
{
    struct buf content = {.arena = arena};
    buf_printf(&content, "%s\n%s", page->lang, title_of(page));
    VEC_EACH (section, &page->sections)
        buf_printf(&content, "\n%s\n%s", section->title ? section->title : "",
                   doc_encode(arena, section->body));
    return buf_text(&content);
}

/* The first page that was given with this key. */
static const struct site_page *first_with(struct map *firsts, const char *key,
                                          const struct site_page *page)
{
    struct map_entry *entry = map_put(firsts, key);
    entry->value = entry->value ? entry->value : (void *)page;
    return entry->value;
}

/* A family is a page, its translations and its copies, and has the number of the first of them. */
static void write_families(struct db *db, const struct site_pages *pages)
{
    struct arena arena = {0};
    struct map by_name = {.arena = &arena};
    struct map by_title = {.arena = &arena};
    struct map by_content = {.arena = &arena};
    struct map namesakes = {.arena = &arena}; /* only these can be copies */
    VEC_EACH (page, pages)
        if (first_with(&by_title, title_of(page), page) != page)
            first_with(&namesakes, title_of(page), page);
    int64_t *families = arena_array(&arena, pages->count, sizeof *families);
    sqlite3_stmt *insert = db_prepare(db, "INSERT INTO search_page VALUES(?, ?, ?)");
    VEC_EACH (page, pages) {
        const struct site_page *first = first_with(&by_name, family_name(&arena, page), page);
        const struct site_page *original =
            map_get(&namesakes, title_of(page))
                ? first_with(&by_content, content_of(&arena, page), page)
                : page;
        const int64_t number = page - pages->items;
        families[number] = number;
        families[number] =
            families[(str_eq(first->lang, page->lang) ? original : first) - pages->items];
        sqlite3_bind_int64(insert, 1, number);
        sqlite3_bind_int64(insert, 2, (sqlite3_int64)page->sections.count);
        sqlite3_bind_int64(insert, 3, families[number]);
        db_step(db, insert);
    }
    arena_release(&arena);
}

void page_tables_build(struct db *db, const char *schema, const struct site_pages *pages,
                       const struct corpus *answers)
{
    if (!pages->count)
        return;
    struct arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        db_exec(db, arena_printf(&arena, "CREATE %s %s.%s", tables[i][0], schema, tables[i][1]));
    write_families(db, pages);
    page_uses_build(db, schema, answers);
    struct page_terms terms = page_terms_of(&arena, pages);
    page_bridge_add(&terms, answers);
    page_titles_add(&terms, pages);
    write_texts(db, &terms);
    write_terms(db, &terms);
    arena_release(&arena);
}

/* Valid until the next term is looked up. */
struct cursor {
    const unsigned char *blob;
    size_t length;
    size_t at;
    size_t unit;
    unsigned weight;
};

static struct cursor look_up(struct db *db, const char *term)
{
    struct cursor cursor = {0};
    sqlite3_stmt *select = db_prepare(db, "SELECT postings FROM search_page_term WHERE term = ?");
    db_bind(select, 1, term);
    if (db_step(db, select) && (cursor.blob = sqlite3_column_blob(select, 0)))
        cursor.length = (size_t)sqlite3_column_bytes(select, 0);
    return cursor;
}

static inline bool advance(struct cursor *cursor)
{
    for (unsigned shift = 0; cursor->at + 1 < cursor->length && shift <= MAX_SHIFT;
         shift += GROUP_BITS) {
        const unsigned byte = cursor->blob[cursor->at++];
        cursor->unit += (size_t)(byte & (MORE - 1)) << shift;
        if (byte < MORE) {
            cursor->weight = cursor->blob[cursor->at++];
            return true;
        }
    }
    return false;
}

size_t page_tables_add(struct db *db, const char *term, double share, float *scores, size_t count)
{
    const float step = (float)share * greatest_weight / UINT8_MAX;
    size_t units = 0;
    for (struct cursor cursor = look_up(db, term); advance(&cursor) && cursor.unit < count; units++)
        scores[cursor.unit] += step * (float)cursor.weight;
    return units;
}

bool page_tables_holds(struct db *db, const char *term, size_t unit)
{
    for (struct cursor cursor = look_up(db, term); advance(&cursor);)
        if (cursor.unit >= unit)
            return cursor.unit == unit;
    return false;
}
