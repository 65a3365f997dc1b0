#include "kb/weights.h"

#include "base/buf.h"
#include "kb/concepts.h"
#include "kb/learn.h"

#include <math.h>
#include <stdlib.h>

/* A term's blob is its rarity, then for each posting the answer's number and the weight. Each has
 * two bytes; rarity and weights are in thousandths above -ZERO. */
enum { PAIR = 2, POSTING_SIZE = 2 * PAIR, SCALE = 1000, ZERO = 32768 };

struct stored {
    const unsigned char *bytes; /* valid until the next term is looked up */
    size_t count;
};

static void put_pair(struct buf *blob, size_t value)
{
    const unsigned char bytes[] = {(unsigned char)(value >> 8), (unsigned char)value};
    buf_add(blob, bytes, sizeof bytes);
}

static void put_real(struct buf *blob, double value)
{
    put_pair(blob, (size_t)fmax(0, fmin(UINT16_MAX, ZERO + SCALE * value + 0.5)));
}

static uint16_t get_pair(const unsigned char *at)
{
    return (uint16_t)(at[0] << 8 | at[1]);
}

static double get_real(const unsigned char *at)
{
    return (double)(get_pair(at) - ZERO) / SCALE;
}

/* 47 bits of FNV-1a. A table with whole numbers for keys is smaller, and half as deep. */
static int64_t key_of(const char *term)
{
    uint64_t hash = UINT64_C(14695981039346656037);
    for (; *term; term++)
        hash = (hash ^ (unsigned char)*term) * UINT64_C(1099511628211);
    return (int64_t)((hash ^ hash >> 47) & ((UINT64_C(1) << 47) - 1));
}

static struct stored look_up(struct db *db, const char *term)
{
    sqlite3_stmt *select = db_prepare(db, "SELECT postings FROM search_term WHERE key = ?");
    sqlite3_bind_int64(select, 1, key_of(term));
    if (!db_step(db, select))
        return (struct stored){0};
    const unsigned char *bytes = sqlite3_column_blob(select, 0);
    const size_t length = (size_t)sqlite3_column_bytes(select, 0);
    return (struct stored){bytes, length > PAIR ? (length - PAIR) / POSTING_SIZE : 0};
}

static struct posting posting_at(struct stored stored, size_t index)
{
    const unsigned char *at = stored.bytes + PAIR + index * POSTING_SIZE;
    return (struct posting){.answer = get_pair(at), .weight = (float)get_real(at + PAIR)};
}

struct source {
    struct concepts concepts;
    size_t answers;
};

static struct postings recall(void *context, struct arena *arena, const char *term)
{
    const struct source *source = context;
    const struct stored stored = look_up(source->concepts.db, term);
    struct postings postings = {.rarity = stored.count ? get_real(stored.bytes) : 0};
    for (size_t i = 0; i < stored.count; i++)
        if (posting_at(stored, i).answer < source->answers)
            *VEC_ADD(arena, &postings) = posting_at(stored, i);
    return postings;
}

static struct terms terms_of(void *context, struct arena *arena, const struct words *words)
{
    return concepts_terms(&((struct source *)context)->concepts, arena, words);
}

static int by_key(const void *a, const void *b)
{
    const int64_t x = key_of(((const struct map_entry *)a)->key);
    const int64_t y = key_of(((const struct map_entry *)b)->key);
    return (x > y) - (x < y);
}

void weights_add_layer(struct db *db, const struct corpus *corpus, enum layer layer)
{
    struct arena arena = {0};
    struct source source = {concepts_open(db), corpus->ids.count};
    const struct map terms =
        learn_weights(&arena, &(struct lesson){corpus, layer, &source, terms_of,
                                               layer == LAYER_CORE ? NULL : recall});
    if (terms.entries.count) /* SQLite inserts faster in order */
        qsort(terms.entries.items, terms.entries.count, sizeof *terms.entries.items, by_key);
    sqlite3_stmt *insert = db_prepare(db, "INSERT OR REPLACE INTO search_term VALUES(?, ?)");
    VEC_EACH (entry, &terms.entries) {
        const struct postings *postings = entry->value;
        if (postings->is_accident)
            continue;
        struct buf blob = {.arena = &arena};
        put_real(&blob, postings->rarity);
        VEC_EACH (posting, postings) {
            put_pair(&blob, posting->answer);
            put_real(&blob, posting->weight);
        }
        sqlite3_bind_int64(insert, 1, key_of(entry->key));
        sqlite3_bind_blob(insert, 2, blob.bytes, (int)blob.length, SQLITE_STATIC);
        db_step(db, insert);
    }
    arena_release(&arena);
}

struct term_use weights_add(struct db *db, const char *term, double share, double *scores,
                            size_t count)
{
    struct term_use use = {0};
    const struct stored stored = look_up(db, term);
    for (size_t i = 0; i < stored.count; i++) {
        const struct posting posting = posting_at(stored, i);
        if (posting.answer < count)
            scores[posting.answer] += share * posting.weight;
        use.answers += posting.answer != CORPUS_OUTSIDE && posting.weight > 0;
        use.greatest = fmax(use.greatest, share * posting.weight);
    }
    return use;
}
