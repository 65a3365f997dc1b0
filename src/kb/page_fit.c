#include "kb/page_fit.h"

#include "kb/page_tables.h"
#include "kb/page_titles.h"
#include "kb/page_uses.h"

#include <math.h>
#include <string.h>

enum {
    MAX_WORDS = 48,
    COMMON_ANSWERS = 100, /* a word that so many answers use says nothing */
};

/* Where the page has a word of the question that the answers hardly use. Weakest first. */
enum rare_word { RARE_NOWHERE, RARE_IN_TEXT, RARE_IN_HEADING, RARE_IN_NAME };

/* Shares are of what the question's words say. */
struct overlap {
    double covered; /* the share that the section or its titles hold */
    double named;   /* the share that the titles hold */
    enum rare_word rare;
};

/* The least that a fit takes, by the confidence in the answers. The first row that holds counts. */
static const struct bar {
    enum page_fit fit;
    enum confidence at_most;
    double strength;
    double lead;
    struct overlap overlap;
} bars[] = {
    {PAGE_FIT_LOCAL, CONFIDENCE_SURE, 1.0, 0, {0.45, 0.45, RARE_IN_NAME}},
    {PAGE_FIT_LOCAL, CONFIDENCE_UNSURE, 0.6, 0.15, {0.6, 0.4, RARE_IN_HEADING}},
    {PAGE_FIT_LOCAL, CONFIDENCE_UNSURE, 0.8, 0.35, {0.7, 0, RARE_IN_TEXT}},
    {PAGE_FIT_LOCAL, CONFIDENCE_UNSURE, 1.5, 0.3, {0.9, 0.9, RARE_NOWHERE}}, /* it is the heading */
    {PAGE_FIT_GOOD, CONFIDENCE_UNSURE, 0.5, 0.2, {0.4, 0, RARE_NOWHERE}},
    {PAGE_FIT_GOOD, CONFIDENCE_UNSURE, 0.8, 0, {0.7, 0, RARE_NOWHERE}},
    {PAGE_FIT_GOOD, CONFIDENCE_UNSURE, 1.0, 0, {0.3, 0.25, RARE_IN_NAME}},
    {PAGE_FIT_POSSIBLE, CONFIDENCE_UNSURE, 0.2, 0, {0.4, 0, RARE_NOWHERE}},
};

/* Where an answer is likely, a page needs none of the question's own words. */
static const double least_answer_chance = 0.25;
static const double least_to_offer = 0.35;
static const double least_to_show = 1; /* of strength plus half the lead */

/* Where no answer at all has such odds against the best one, a page must hold most of the words. */
static const double off_topic_odds = 0.4;
static const double least_covered_off_topic = 0.6;
static const double least_covered_by_name = 0.3; /* or fewer, if one of them names it */

struct judge {
    struct db *db;
    size_t section;
    struct strings names; /* as terms */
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
    const size_t answers = page_uses_of(judge->db, words, index);
    const double says = fmax(0.01, 1 - log1p((double)answers) / log1p(COMMON_ANSWERS));
    size_t named = 0;
    size_t covered = 0;
    size_t in_name = 0;
    size_t in_answer = 0;
    VEC_EACH (term, &terms) {
        const bool is_named = strings_has(&judge->titles, *term);
        named += is_named;
        in_name += strings_has(&judge->names, *term);
        in_answer += strings_has(&judge->answer_titles, *term);
        covered += is_named || page_tables_holds(judge->db, *term, judge->section);
    }
    struct overlap *overlap = &judge->overlap;
    judge->total += says;
    overlap->named += says * match_of(named, terms.count);
    overlap->covered += says * match_of(covered, terms.count);
    if (covered < terms.count || in_answer == terms.count || answers > PAGE_RARE_USES ||
        strlen(word->text) < PAGE_SHORTEST_NAME)
        return;
    const enum rare_word rare = in_name == terms.count ? RARE_IN_NAME
                                : named == terms.count ? RARE_IN_HEADING
                                                       : RARE_IN_TEXT;
    overlap->rare = rare > overlap->rare ? rare : overlap->rare;
}

static struct overlap overlap_of(struct db *db, const char *question, const struct matches *answers,
                                 size_t section, const struct excerpt *excerpt)
{
    struct arena *arena = db->arena;
    const char *names = page_titles_names(arena, excerpt->page_title, excerpt->path);
    struct judge judge = {
        .db = db,
        .section = section,
        .names = terms_of_text(arena, names),
        .titles = terms_of_text(arena, arena_printf(arena, "%s %s", names, excerpt->title)),
    };
    if (answers->ids.count) {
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

static bool looks_off_topic(const struct matches *answers, const struct overlap *overlap)
{
    return answers->confidence != CONFIDENCE_SURE && overlap->covered < least_covered_off_topic &&
           answers->evidence.off_topic > 0 &&
           confidence_odds(answers->evidence.off_topic, answers->evidence.best) >= off_topic_odds;
}

enum page_fit page_fit_of(struct db *db, const char *question, const struct matches *answers,
                          const struct page_matches *pages, const struct excerpt *best)
{
    const struct overlap overlap = overlap_of(db, question, answers, pages->evidence, best);
    const bool is_named = overlap.rare == RARE_IN_NAME && overlap.covered >= least_covered_by_name;
    if (looks_off_topic(answers, &overlap) && (!is_named || answers->confidence == CONFIDENCE_NONE))
        return is_named ? PAGE_FIT_GOOD : PAGE_FIT_NONE;
    for (const struct bar *bar = bars; bar < bars + COUNT_OF(bars); bar++)
        if (answers->confidence <= bar->at_most && pages->strength >= bar->strength &&
            pages->lead >= bar->lead && overlap.covered >= bar->overlap.covered &&
            overlap.named >= bar->overlap.named && overlap.rare >= bar->overlap.rare)
            return bar->fit;
    const bool has_answer = answers->confidence == CONFIDENCE_SURE ||
                            (answers->confidence == CONFIDENCE_UNSURE &&
                             confidence_chance(&answers->evidence) >= least_answer_chance);
    if (!has_answer || pages->strength < least_to_offer)
        return PAGE_FIT_NONE;
    return answers->confidence == CONFIDENCE_SURE &&
                   pages->strength + pages->lead / 2 >= least_to_show
               ? PAGE_FIT_GOOD
               : PAGE_FIT_POSSIBLE;
}
