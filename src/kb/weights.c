#include "kb/weights.h"

#include "base/map.h"
#include "text/terms.h"

#include <math.h>

/* BM25 over one document per answer, with all languages pooled. */
static const double saturation = 5.0;
static const double part_weights[PART_COUNT] = {
    [PART_TITLE] = 3, [PART_KEYWORD] = 2, [PART_PHRASING] = 1,
    [PART_ERROR] = 2, [PART_PROSE] = 0.5, [PART_CODE] = 0.1,
};
/* A stored posting is the answer's number and the weight in thousandths, two bytes each. */
enum { POSTING_SIZE = 4, SCALE = 1000 };

struct posting {
    size_t answer;
    double frequency;
};

struct postings {
    struct posting *items;
    size_t count;
};

static void count_term(struct map *terms, const char *term, const struct passage *passage)
{
    struct map_entry *entry = map_put(terms, term);
    if (!entry->value)
        entry->value = arena_alloc(terms->arena, sizeof(struct postings));
    struct postings *postings = entry->value;
    if (!postings->count || postings->items[postings->count - 1].answer != passage->answer)
        VEC_ADD(terms->arena, postings)->answer = passage->answer;
    postings->items[postings->count - 1].frequency += part_weights[passage->part];
}

/* A number in an example or a phrasing is an accident, and must not attract a job's id. */
static void count_passage(struct map *terms, const struct passage *passage)
{
    struct arena scratch = {0};
    const bool numbers_count = passage->part == PART_KEYWORD || passage->part == PART_ERROR;
    struct words words = terms_words(&scratch, passage->text);
    size_t kept = 0;
    bool dropped = false;
    VEC_EACH (word, &words) {
        word->joined &= !dropped;
        dropped = !numbers_count && terms_is_number(word->text);
        if (!dropped)
            words.items[kept++] = *word;
    }
    words.count = kept;
    const struct terms found = terms_distinct(&scratch, &words);
    VEC_EACH (term, &found)
        count_term(terms, term->text, passage);
    arena_release(&scratch);
}

static void put_pair(struct buf *blob, size_t value)
{
    const unsigned char bytes[] = {(unsigned char)(value >> 8), (unsigned char)value};
    buf_add(blob, bytes, sizeof bytes);
}

void weights_build(struct db *db, const char *schema, const struct corpus *corpus)
{
    struct arena arena = {0};
    struct map terms = {.arena = &arena};
    VEC_EACH (passage, &corpus->passages)
        count_passage(&terms, passage);
    VEC_EACH (line, &corpus->off_topic)
        count_passage(
            &terms,
            &(struct passage){.answer = corpus->ids.count, .part = PART_KEYWORD, .text = *line});
    db_exec(db, arena_printf(&arena,
                             "CREATE TABLE %s.search_term(term TEXT PRIMARY KEY, postings BLOB)"
                             " WITHOUT ROWID",
                             schema));
    sqlite3_stmt *insert = db_prepare(db, "INSERT INTO search_term VALUES(?, ?)");
    VEC_EACH (entry, &terms.entries) {
        const struct postings *postings = entry->value;
        double spread = 0;
        VEC_EACH (posting, postings)
            spread += fmin(1, posting->frequency);
        const double rarity = log(1 + ((double)corpus->ids.count - spread + 1.5) / (spread + 0.5));
        struct buf blob = {.arena = &arena};
        VEC_EACH (posting, postings) {
            put_pair(&blob, posting->answer);
            put_pair(&blob, (size_t)(SCALE * rarity * posting->frequency /
                                     (posting->frequency + saturation)));
        }
        db_ask(insert, entry->key);
        sqlite3_bind_blob(insert, 2, blob.bytes, (int)blob.length, SQLITE_STATIC);
        db_step(db, insert);
    }
    arena_release(&arena);
}

size_t weights_add(struct db *db, const char *term, double share, double *scores, size_t count)
{
    sqlite3_stmt *select = db_prepare(db, "SELECT postings FROM search_term WHERE term = ?");
    db_bind(select, 1, term);
    if (!db_step(db, select))
        return 0;
    const unsigned char *at = sqlite3_column_blob(select, 0);
    const size_t postings = (size_t)sqlite3_column_bytes(select, 0) / POSTING_SIZE;
    for (size_t i = 0; i < postings; i++, at += POSTING_SIZE) {
        const size_t answer = (size_t)at[0] << 8 | at[1];
        if (answer < count)
            scores[answer] += share * (at[2] << 8 | at[3]) / SCALE;
    }
    return postings;
}
