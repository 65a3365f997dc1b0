#include "kb/page_fit.h"

#include "kb/page_tables.h"
#include "kb/weights.h"
#include "text/terms.h"

#include <math.h>
#include <string.h>

enum {
    MAX_WORDS = 48,
    COMMON_ANSWERS = 100, /* a word that so many answers use says nothing */
    RARE_ANSWERS = 3,     /* one that so few use may name something local */
    SHORTEST_NAME = 3,    /* bytes */
};

/* The least that each fit takes, by the confidence in the answers. */
static const struct bar {
    double strength, lead, covered, named;
} bars[][PAGE_FIT_LOCAL + 1] = {
    [CONFIDENCE_NONE] = {[PAGE_FIT_POSSIBLE] = {0.2, 0, 0.4, 0},
                         [PAGE_FIT_GOOD] = {0.5, 0.2, 0.6, 0},
                         [PAGE_FIT_LOCAL] = {0.5, 0.15, 0.6, 0.25}},
    [CONFIDENCE_UNSURE] = {[PAGE_FIT_POSSIBLE] = {0.2, 0, 0, 0},
                           [PAGE_FIT_GOOD] = {0.5, 0.25, 0.3, 0},
                           [PAGE_FIT_LOCAL] = {0.5, 0.15, 0.6, 0.25}},
    [CONFIDENCE_SURE] = {[PAGE_FIT_POSSIBLE] = {0.2, 0, 0, 0},
                         [PAGE_FIT_GOOD] = {0.75, 0, 0, 0},
                         [PAGE_FIT_LOCAL] = {0.75, 0.05, 0.5, 0.25}},
};

/* Shares are of what the question's words say. */
struct overlap {
    double covered;   /* the share that the section or its titles hold */
    double named;     /* the share that the titles hold */
    bool names_topic; /* the titles hold a word that the answers hardly use */
    bool names_page;  /* the page's own title does, and the first answer's title does not */
};

struct judge {
    struct db *db;
    size_t section;
    struct strings page_title; /* as terms */
    struct strings titles;
    struct strings answer_titles;
    struct overlap overlap;
    double total;
};

/* Half of a word's pieces are mostly those of another word. */
static double match_of(size_t held, size_t count)
{
    return pow((double)held / (double)count, 2);
}

static void judge_word(struct judge *judge, const struct words *words, size_t index)
{
    const struct word *word = &words->items[index];
    struct strings terms = {0};
    terms_of_word(judge->db->arena, words, index, &terms);
    if (!terms.count || word->script == SCRIPT_HIRAGANA || terms_is_number(word->text))
        return;
    /* The term that stands best for the whole word. */
    const char *whole = terms.items[word->script == SCRIPT_ALPHABET ? 0 : terms.count - 1];
    const size_t answers = weights_add(judge->db, whole, 0, NULL, 0).answers;
    const double says = fmax(0.01, 1 - log1p((double)answers) / log1p(COMMON_ANSWERS));
    size_t named = 0;
    size_t covered = 0;
    VEC_EACH (term, &terms) {
        const bool is_named = strings_has(&judge->titles, *term);
        named += is_named;
        covered += is_named || page_tables_holds(judge->db, *term, judge->section);
    }
    struct overlap *overlap = &judge->overlap;
    judge->total += says;
    overlap->named += says * match_of(named, terms.count);
    overlap->covered += says * match_of(covered, terms.count);
    if (named < terms.count || answers > RARE_ANSWERS || strlen(word->text) < SHORTEST_NAME)
        return;
    overlap->names_topic = true;
    overlap->names_page |=
        strings_has(&judge->page_title, whole) && !strings_has(&judge->answer_titles, whole);
}

static struct overlap overlap_of(struct db *db, const char *question, const struct matches *answers,
                                 size_t section, const struct excerpt *excerpt)
{
    struct arena *arena = db->arena;
    struct judge judge = {
        .db = db,
        .section = section,
        .page_title = terms_of_text(arena, excerpt->page_title),
        .titles =
            terms_of_text(arena, arena_printf(arena, "%s %s", excerpt->page_title, excerpt->title)),
    };
    if (answers->confidence == CONFIDENCE_SURE && answers->ids.count) {
        const struct strings titles = db_column(
            db, "SELECT id || ' ' || title FROM text WHERE id = ?", answers->ids.items[0]);
        judge.answer_titles = terms_of_text(arena, strings_join(arena, &titles, " "));
    }
    const struct words words = terms_words(arena, question);
    for (size_t i = 0; i < words.count && i < MAX_WORDS; i++)
        judge_word(&judge, &words, i);
    if (judge.total > 0) {
        judge.overlap.covered /= judge.total;
        judge.overlap.named /= judge.total;
    }
    return judge.overlap;
}

enum page_fit page_fit_of(struct db *db, const char *question, const struct matches *answers,
                          const struct page_matches *pages, const struct excerpt *best)
{
    const struct overlap overlap = overlap_of(db, question, answers, pages->evidence, best);
    const bool is_local =
        answers->confidence == CONFIDENCE_SURE ? overlap.names_page : overlap.names_topic;
    enum page_fit fit = is_local ? PAGE_FIT_LOCAL : PAGE_FIT_GOOD;
    for (; fit > PAGE_FIT_NONE; fit--) {
        const struct bar *bar = &bars[answers->confidence][fit];
        if (pages->strength >= bar->strength && pages->lead >= bar->lead &&
            overlap.covered >= bar->covered && overlap.named >= bar->named)
            break;
    }
    return fit;
}
