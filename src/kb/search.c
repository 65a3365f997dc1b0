#include "kb/search.h"

#include "base/buf.h"
#include "base/map.h"
#include "kb/weights.h"
#include "text/terms.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_QUERY_TERMS = 24 };

static const double error_bonus_per_character = 0.25;
static const double sure_lead = 0.15;
static const double sure_fit = 0.55;
static const double unsure_fit = 0.3;
static const double weakest_share = 0.3;

struct known_term {
    const char *text;
    size_t answers;
};

struct hit {
    size_t number;
    double score;
};

struct search {
    struct db *db;
    struct strings ids;
    double *scores;
    double mass; /* how much the question says */
    VEC(struct known_term) known;
    VEC(struct hit) hits;
};

static void score_terms(struct search *search, const struct words *words)
{
    struct arena *arena = search->db->arena;
    struct map seen = {.arena = arena};
    for (size_t i = 0; i < words->count; i++) {
        struct strings terms = {0};
        terms_of_word(arena, words, i, &terms);
        VEC_EACH (term, &terms) {
            const size_t before = seen.entries.count;
            map_put(&seen, *term);
            if (seen.entries.count == before)
                continue;
            const double share = 1 / sqrt((double)terms.count);
            const size_t answers =
                weights_add(search->db, *term, share, search->scores, search->ids.count);
            search->mass += share;
            if (answers)
                *VEC_ADD(arena, &search->known) = (struct known_term){*term, answers};
        }
    }
}

static void score_errors(struct search *search, const struct words *words)
{
    sqlite3_stmt *select = db_prepare(search->db, "SELECT number, max(length(skeleton))"
                                                  " FROM search_error WHERE instr(?, skeleton)"
                                                  " GROUP BY number");
    db_bind(select, 1, terms_skeleton(search->db->arena, words));
    while (db_step(search->db, select)) {
        const size_t number = (size_t)sqlite3_column_int(select, 0);
        if (number < search->ids.count)
            search->scores[number] += error_bonus_per_character * sqlite3_column_int(select, 1);
    }
}

static int rarest_first(const void *a, const void *b)
{
    const struct known_term *x = a;
    const struct known_term *y = b;
    return x->answers != y->answers ? (x->answers > y->answers ? 1 : -1) : strcmp(x->text, y->text);
}

static int best_first(const void *a, const void *b)
{
    const struct hit *x = a;
    const struct hit *y = b;
    if (x->score != y->score)
        return x->score < y->score ? 1 : -1;
    return x->number > y->number ? 1 : -1;
}

/* FTS5 finds the answers that hold one of the rarest terms; the weights put them in order. */
static void find_hits(struct search *search)
{
    struct arena *arena = search->db->arena;
    if (!search->known.count)
        return;
    qsort(search->known.items, search->known.count, sizeof *search->known.items, rarest_first);
    struct buf query = {.arena = arena};
    for (size_t i = 0; i < search->known.count && i < MAX_QUERY_TERMS; i++)
        buf_join(&query, " OR ", arena_printf(arena, "\"%s\"", search->known.items[i].text));
    sqlite3_stmt *select =
        db_prepare(search->db, "SELECT rowid FROM search_text WHERE search_text MATCH ?");
    db_bind(select, 1, buf_text(&query));
    while (db_step(search->db, select)) {
        const size_t number = (size_t)sqlite3_column_int(select, 0);
        if (number < search->ids.count)
            *VEC_ADD(arena, &search->hits) = (struct hit){number, search->scores[number]};
    }
    if (search->hits.count)
        qsort(search->hits.items, search->hits.count, sizeof *search->hits.items, best_first);
}

static enum confidence judge(const struct search *search)
{
    if (!search->hits.count)
        return CONFIDENCE_NONE;
    const double best = search->hits.items[0].score;
    const double second = search->hits.count > 1 ? search->hits.items[1].score : 0;
    const double fit = best / search->mass;
    if (fit >= sure_fit && best - second >= sure_lead * best)
        return CONFIDENCE_SURE;
    return fit >= unsure_fit ? CONFIDENCE_UNSURE : CONFIDENCE_NONE;
}

struct matches search_question(struct db *db, const char *question, size_t limit)
{
    struct search search = {.db = db};
    search.ids = db_column(db, "SELECT id FROM search_answer ORDER BY number", NULL);
    search.scores = arena_array(db->arena, search.ids.count + 1, sizeof *search.scores);
    const struct words words = terms_words(db->arena, question);
    score_terms(&search, &words);
    score_errors(&search, &words);
    find_hits(&search);

    struct matches matches = {.confidence = judge(&search)};
    VEC_EACH (hit, &search.hits)
        if (matches.ids.count < limit && hit->score >= weakest_share * search.hits.items[0].score)
            strings_add(db->arena, &matches.ids, search.ids.items[hit->number]);
    return matches;
}
