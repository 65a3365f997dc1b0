#include "kb/weights.h"

#include "base/buf.h"
#include "kb/learn.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A stored posting is the answer's number, and the weight in thousandths above -ZERO: two bytes
 * each. */
enum { POSTING_SIZE = 4, SCALE = 1000, ZERO = 32768 };

static void put_pair(struct buf *blob, size_t value)
{
    const unsigned char bytes[] = {(unsigned char)(value >> 8), (unsigned char)value};
    buf_add(blob, bytes, sizeof bytes);
}

static int by_key(const void *a, const void *b)
{
    return strcmp(((const struct map_entry *)a)->key, ((const struct map_entry *)b)->key);
}

void weights_build(struct db *db, const char *schema, const struct corpus *corpus)
{
    struct arena arena = {0};
    const struct map terms = learn_weights(&arena, corpus);
    if (terms.entries.count) /* SQLite inserts faster in order */
        qsort(terms.entries.items, terms.entries.count, sizeof *terms.entries.items, by_key);
    db_exec(db, arena_printf(&arena,
                             "CREATE TABLE %s.search_term(term TEXT PRIMARY KEY, postings BLOB)"
                             " WITHOUT ROWID",
                             schema));
    sqlite3_stmt *insert = db_prepare(db, "INSERT INTO search_term VALUES(?, ?)");
    VEC_EACH (entry, &terms.entries) {
        const struct postings *postings = entry->value;
        struct buf blob = {.arena = &arena};
        VEC_EACH (posting, postings) {
            put_pair(&blob, posting->answer);
            put_pair(&blob, (size_t)fmax(0, fmin(UINT16_MAX, ZERO + SCALE * posting->weight)));
        }
        db_ask(insert, entry->key);
        sqlite3_bind_blob(insert, 2, blob.bytes, (int)blob.length, SQLITE_STATIC);
        db_step(db, insert);
    }
    arena_release(&arena);
}

struct term_use weights_add(struct db *db, const char *term, double share, double *scores,
                            size_t count)
{
    struct term_use use = {0};
    sqlite3_stmt *select = db_prepare(db, "SELECT postings FROM search_term WHERE term = ?");
    db_bind(select, 1, term);
    if (!db_step(db, select))
        return use;
    const unsigned char *at = sqlite3_column_blob(select, 0);
    use.answers = (size_t)sqlite3_column_bytes(select, 0) / POSTING_SIZE;
    for (size_t i = 0; i < use.answers; i++, at += POSTING_SIZE) {
        const size_t answer = (size_t)at[0] << 8 | at[1];
        const double weight = share * ((at[2] << 8 | at[3]) - ZERO) / SCALE;
        if (answer < count)
            scores[answer] += weight;
        use.greatest = fmax(use.greatest, weight);
    }
    return use;
}
