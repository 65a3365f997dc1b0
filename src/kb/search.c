#include "kb/search.h"

#include "base/buf.h"
#include "kb/concepts.h"
#include "kb/literal.h"
#include "kb/question.h"
#include "kb/search_tables.h"
#include "kb/weights.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* FTS5 is asked for the rarest quarter of the terms, within these bounds. */
enum { MIN_QUERY_TERMS = 24, MAX_QUERY_TERMS = 64 };

static const double literal_bonus_per_byte = 0.25;
static const double weakest_share = 0.2;

struct known_term {
    const char *text;
    size_t answers;
};

struct hit {
    size_t number;
    enum claim claim;
    double score;
};

struct search {
    struct db *db;
    struct strings ids;
    double *scores; /* by answer */
    double length;
    struct evidence evidence;
    bool hides_failure; /* a harmless warning stands beside the marks of a crash */
    VEC(struct known_term) known;
    VEC(struct hit) hits;
};

static void score_terms(struct search *search, const struct words *words)
{
    struct arena *arena = search->db->arena;
    struct concepts concepts = concepts_open(search->db);
    const struct terms terms = concepts_terms(&concepts, arena, words);
    search->length = fmax(1, terms_length(&terms));
    VEC_EACH (term, &terms) {
        const struct term_use use =
            weights_add(search->db, term->text, term->share / search->length, search->scores,
                        search->ids.count);
        search->evidence.ceiling += use.greatest;
        if (term->is_pair)
            continue;
        search->evidence.mass += term->share * term->share;
        if (use.answers)
            *VEC_ADD(arena, &search->known) = (struct known_term){term->text, use.answers};
        else
            search->evidence.unknown += term->share * term->share;
    }
    search->evidence.off_topic = search->scores[CORPUS_OUTSIDE];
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
    if (x->claim != y->claim)
        return x->claim < y->claim ? 1 : -1;
    if (x->score != y->score)
        return x->score < y->score ? 1 : -1;
    return x->number > y->number ? 1 : -1;
}

/* By answer, whether FTS5 finds one of the question's rarest terms in it. */
static bool *find_candidates(struct search *search)
{
    struct arena *arena = search->db->arena;
    bool *found = arena_array(arena, search->ids.count + 1, sizeof *found);
    if (!search->known.count)
        return found;
    qsort(search->known.items, search->known.count, sizeof *search->known.items, rarest_first);
    struct buf query = {.arena = arena};
    const size_t limit =
        (size_t)fmax(MIN_QUERY_TERMS, fmin(MAX_QUERY_TERMS, (double)search->known.count / 4));
    for (size_t i = 0; i < search->known.count && i < limit; i++)
        buf_join(&query, " OR ", arena_printf(arena, "\"%s\"", search->known.items[i].text));
    sqlite3_stmt *select =
        db_prepare(search->db, "SELECT rowid FROM search_text WHERE search_text MATCH ?");
    db_bind(select, 1, buf_text(&query));
    while (db_step(search->db, select)) {
        const size_t number = (size_t)sqlite3_column_int(select, 0) / SEARCH_ROWS_PER_ANSWER;
        if (number < search->ids.count)
            found[number] = true;
    }
    return found;
}

static bool tells_of_crash(const struct words *words)
{
    static const char *const marks[] = {"traceback", "exception", "fatal",
                                        "aborted",   "killed",    NULL};
    VEC_EACH (word, words)
        if (str_listed(marks, word->text))
            return true;
    return false;
}

static void rank(struct search *search, const struct words *words)
{
    struct arena *arena = search->db->arena;
    const bool *candidates = find_candidates(search);
    const struct literal *literals =
        literal_find(search->db, terms_skeleton(arena, words), search->ids.count);
    for (size_t i = 0; i < search->ids.count; i++) {
        search->hides_failure |= literals[i].claim == CLAIM_WARNING && tells_of_crash(words);
        /* A harmless warning may stand beside a real error that no answer lists. */
        const struct literal literal =
            literals[i].claim == CLAIM_WARNING ? (struct literal){0} : literals[i];
        const double bonus = literal_bonus_per_byte * (double)literal.length / search->length;
        if (!str_empty(search->ids.items[i]) && (candidates[i] || literals[i].length))
            *VEC_ADD(arena, &search->hits) =
                (struct hit){i, literal.claim, search->scores[i] + bonus};
    }
    if (search->hits.count)
        qsort(search->hits.items, search->hits.count, sizeof *search->hits.items, best_first);
}

static enum confidence judge(struct search *search)
{
    if (!search->hits.count)
        return CONFIDENCE_NONE;
    const struct hit *best = search->hits.items;
    const struct hit second = search->hits.count > 1 ? best[1] : (struct hit){0};
    search->evidence.best = best->score;
    search->evidence.second = second.score;
    for (size_t i = 1; i < search->hits.count; i++)
        search->evidence.rest += confidence_odds(best[i].score, best->score);
    if (best->claim != CLAIM_NONE && best->claim != CLAIM_KEYWORD)
        return CONFIDENCE_SURE;
    if (search->hides_failure)
        return CONFIDENCE_UNSURE;
    /* A keyword may be as common as "start", so it is only as good as its score. */
    const enum confidence confidence = confidence_of(&search->evidence);
    return confidence == CONFIDENCE_NONE && best->claim != CLAIM_NONE ? CONFIDENCE_UNSURE
                                                                      : confidence;
}

struct matches search_question(struct db *db, const char *question, size_t limit)
{
    struct search search = {.db = db};
    search.ids = search_tables_ids(db);
    search.scores = arena_array(db->arena, search.ids.count + 1, sizeof *search.scores);
    const struct words subject = question_words(db, question);
    score_terms(&search, &subject);
    const struct words all = terms_words(db->arena, question);
    rank(&search, &all);

    struct matches matches = {.confidence = judge(&search)};
    matches.evidence = search.evidence;
    matches.is_literal = search.hits.count && search.hits.items->claim != CLAIM_NONE &&
                         search.hits.items->claim != CLAIM_KEYWORD;
    matches.odds = arena_array(db->arena, limit + 1, sizeof *matches.odds);
    VEC_EACH (hit, &search.hits) {
        if (matches.ids.count == limit ||
            (hit->claim == CLAIM_NONE && hit->score < weakest_share * search.evidence.best))
            continue;
        matches.odds[matches.ids.count] = confidence_odds(hit->score, search.evidence.best);
        strings_add(db->arena, &matches.ids, search.ids.items[hit->number]);
    }
    return matches;
}
