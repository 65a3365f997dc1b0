#include "kb/page_uses.h"

#include "base/map.h"

struct use {
    size_t answers;
    size_t last; /* the answer that was counted last */
};

/* A word is counted whole, except in Japanese, where only pieces can be told apart. */
static struct strings keys_of(struct arena *arena, const struct words *words, size_t index)
{
    struct strings keys = {0};
    if (words->items[index].script == SCRIPT_ALPHABET)
        strings_add(arena, &keys, words->items[index].text);
    else
        terms_of_word(arena, words, index, &keys);
    return keys;
}

static void count_passage(struct map *uses, const struct passage *passage)
{
    struct arena *arena = uses->arena;
    const struct words words = terms_words(arena, passage->text);
    for (size_t i = 0; i < words.count; i++) {
        const struct strings keys = keys_of(arena, &words, i);
        VEC_EACH (key, &keys) {
            struct map_entry *entry = map_put(uses, *key);
            if (!entry->value)
                entry->value = arena_alloc(arena, sizeof(struct use));
            struct use *use = entry->value;
            use->answers += use->last != passage->answer;
            use->last = passage->answer;
        }
    }
}

void page_uses_build(struct db *db, const char *schema, const struct corpus *answers)
{
    struct arena arena = {0};
    struct map uses = {.arena = &arena};
    VEC_EACH (passage, &answers->passages)
        if (passage->answer != CORPUS_OUTSIDE && passage->part != PART_SITUATION)
            count_passage(&uses, passage);
    db_exec(db, arena_printf(&arena,
                             "CREATE TABLE %s.search_page_use(word TEXT PRIMARY KEY,"
                             " answers INTEGER) WITHOUT ROWID",
                             schema));
    sqlite3_stmt *insert = db_prepare(db, "INSERT INTO search_page_use VALUES(?, ?)");
    VEC_EACH (entry, &uses.entries) {
        db_bind(insert, 1, entry->key);
        sqlite3_bind_int64(insert, 2, (sqlite3_int64)((const struct use *)entry->value)->answers);
        db_step(db, insert);
    }
    arena_release(&arena);
}

size_t page_uses_of(struct db *db, const struct words *words, size_t index)
{
    const struct strings keys = keys_of(db->arena, words, index);
    size_t fewest = SIZE_MAX;
    VEC_EACH (key, &keys) {
        int64_t uses = 0;
        const char *stored =
            db_value(db, "SELECT answers FROM search_page_use WHERE word = ?", *key);
        if (stored)
            str_to_number(stored, &uses);
        fewest = (size_t)uses < fewest ? (size_t)uses : fewest;
    }
    return fewest;
}
