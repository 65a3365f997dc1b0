#include "kb/page_search.h"

#include "kb/page_bridge.h"
#include "kb/page_store.h"
#include "kb/page_tables.h"
#include "kb/page_titles.h"
#include "kb/page_uses.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_QUERY_TERMS = 24, MAX_NAMES = 48, MAX_BRIDGES = 3 };

/* How much the answers count beside the question's own words. */
static const double bridge_weights[] = {
    [CONFIDENCE_NONE] = 0.1, [CONFIDENCE_UNSURE] = 0.35, [CONFIDENCE_SURE] = 1};
static const double heading_weight = 1;
static const double rare_name_weight = 0.7;
static const double unknown_name_weight = 1.1;
static const double weakest_share = 0.25;

struct known_term {
    const char *text;
    size_t units;
};

struct ranked_page {
    size_t first; /* section */
    size_t count;
    size_t family;
    double score; /* 0 unless it is a candidate that is not taken yet */
};

struct search {
    struct db *db;
    VEC(struct ranked_page) pages;
    size_t sections;
    float *scores; /* by unit */
    double length; /* of the question, as a vector */
    VEC(struct known_term) known;
    struct buf query;
};

static void read_pages(struct search *search)
{
    struct db *db = search->db;
    sqlite3_stmt *select =
        db_prepare(db, "SELECT sections, family FROM search_page ORDER BY number");
    const char *last = db_value(db, "SELECT max(number) FROM section", NULL);
    int64_t highest = -1;
    if (last)
        str_to_number(last, &highest);
    while (db_step(db, select)) {
        const int64_t count = sqlite3_column_int(select, 0);
        if (count < 0 || (int64_t)search->sections + count > highest + 1) {
            db_fail(db, "a page has sections that do not exist");
            break;
        }
        *VEC_ADD(db->arena, &search->pages) = (struct ranked_page){
            search->sections, (size_t)count, (size_t)sqlite3_column_int(select, 1), 0};
        search->sections += (size_t)count;
    }
    search->scores =
        arena_array(db->arena, search->sections + search->pages.count + 1, sizeof *search->scores);
}

static size_t add_term(struct search *search, const char *term, double share)
{
    return page_tables_add(search->db, term, share, search->scores,
                           search->sections + search->pages.count);
}

static void ask_for(struct search *search, const char *term)
{
    buf_join(&search->query, " OR ", arena_printf(search->db->arena, "\"%s\"", term));
}

static int rarest_first(const void *a, const void *b)
{
    const struct known_term *x = a;
    const struct known_term *y = b;
    return x->units != y->units ? (x->units > y->units ? 1 : -1) : strcmp(x->text, y->text);
}

static void score_names(struct search *search, const struct words *words)
{
    struct strings seen = {0};
    for (size_t i = 0; i < words->count && i < MAX_NAMES; i++) {
        const char *term = page_titles_name_term(search->db->arena, &words->items[i]);
        const size_t uses = page_uses_of(search->db, words, i);
        if (uses > PAGE_RARE_USES || strings_has(&seen, term))
            continue;
        strings_add(search->db->arena, &seen, term);
        const double weight = uses ? rare_name_weight : unknown_name_weight;
        if (add_term(search, term, weight * search->length))
            ask_for(search, term);
    }
}

static void score_words(struct search *search, const char *question)
{
    struct arena *arena = search->db->arena;
    const struct words words = terms_words(arena, question);
    const struct terms terms = terms_distinct(arena, &words);
    double squares = 0.5;
    VEC_EACH (term, &terms) {
        const size_t units = term->is_pair ? 0 : add_term(search, term->text, term->share);
        if (!units)
            continue;
        squares += term->share * term->share;
        *VEC_ADD(arena, &search->known) = (struct known_term){term->text, units};
    }
    search->length = sqrt(squares);
    score_names(search, &words);
    add_term(search, page_titles_heading_term(arena, &words), heading_weight * search->length);
    if (search->known.count)
        qsort(search->known.items, search->known.count, sizeof *search->known.items, rarest_first);
    for (size_t i = 0; i < search->known.count && i < MAX_QUERY_TERMS; i++)
        ask_for(search, search->known.items[i].text);
}

/* The first may have won by a listed message, and the chat's candidates have no scores at all. */
static double odds_of(const struct matches *answers, size_t rank)
{
    return rank && answers->odds ? answers->odds[rank] : 1;
}

static void score_answers(struct search *search, const struct matches *answers)
{
    const size_t count = answers->ids.count < MAX_BRIDGES ? answers->ids.count : MAX_BRIDGES;
    double all = 0;
    for (size_t i = 0; i < count; i++)
        all += odds_of(answers, i);
    for (size_t i = 0; i < count; i++) {
        const double share = bridge_weights[answers->confidence] * odds_of(answers, i) / all;
        const char *term = page_bridge_term(search->db->arena, answers->ids.items[i]);
        if (add_term(search, term, share * search->length))
            ask_for(search, term);
    }
}

static size_t best_section(const struct search *search, const struct ranked_page *page)
{
    size_t best = page->first;
    for (size_t at = page->first; at < page->first + page->count; at++)
        best = search->scores[at] > search->scores[best] ? at : best;
    return best;
}

/* Scores the pages in which FTS5 finds one of the rarest terms, or one of the answers. */
static void score_candidates(struct search *search)
{
    if (!search->query.length)
        return;
    sqlite3_stmt *select =
        db_prepare(search->db, "SELECT rowid FROM search_page_text WHERE search_page_text MATCH ?");
    db_bind(select, 1, buf_text(&search->query));
    while (db_step(search->db, select)) {
        const size_t number = (size_t)sqlite3_column_int(select, 0);
        if (number >= search->pages.count || !search->pages.items[number].count)
            continue;
        struct ranked_page *page = &search->pages.items[number];
        page->score =
            search->scores[search->sections + number] + search->scores[best_section(search, page)];
    }
}

static const struct ranked_page *best_page(const struct search *search)
{
    const struct ranked_page *best = NULL;
    VEC_EACH (page, &search->pages)
        if (page->score > (best ? best->score : 0))
            best = page;
    return best;
}

static int preference(const struct search *search, const struct ranked_page *page, const char *lang)
{
    const char *number = arena_printf(search->db->arena, "%td", page - search->pages.items);
    const char *own = db_value(search->db, "SELECT lang FROM page WHERE number = ?", number);
    return str_eq(own, lang) ? 2 : str_eq(own, "en");
}

/* Takes the page and its translations out of the ranking, and gives the one to read. */
static const struct ranked_page *take_family(struct search *search, const struct ranked_page *found,
                                             const char *lang)
{
    const struct ranked_page *chosen = found;
    VEC_EACH (page, &search->pages) {
        if (page->family != found->family)
            continue;
        page->score = 0;
        if (page != found && page->count &&
            preference(search, page, lang) > preference(search, chosen, lang))
            chosen = page;
    }
    return chosen;
}

struct page_matches page_search(struct db *db, const char *question, const char *lang,
                                const struct matches *answers, size_t limit)
{
    struct page_matches matches = {0};
    if (!page_store_exists(db))
        return matches;
    struct search search = {.db = db, .query.arena = db->arena};
    read_pages(&search);
    score_words(&search, question);
    score_answers(&search, answers);
    score_candidates(&search);
    for (const struct ranked_page *page;
         matches.sections.count < limit && (page = best_page(&search));) {
        const double strength = page->score / search.length;
        if (!matches.sections.count)
            matches = (struct page_matches){
                .strength = strength, .lead = 1, .evidence = best_section(&search, page)};
        else if (matches.sections.count == 1)
            matches.lead = 1 - strength / matches.strength;
        if (strength < weakest_share * fmin(1, matches.strength))
            break;
        *VEC_ADD(db->arena, &matches.sections) =
            best_section(&search, take_family(&search, page, lang));
    }
    return matches;
}
