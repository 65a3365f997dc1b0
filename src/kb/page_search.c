#include "kb/page_search.h"

#include "kb/page_store.h"
#include "kb/page_tables.h"
#include "text/terms.h"

struct page_matches page_search(struct db *db, const char *question, const char *lang,
                                const struct matches *answers, size_t limit)
{
    (void)lang;
    (void)answers;
    struct page_matches matches = {0};
    if (!page_store_exists(db))
        return matches;
    VEC(size_t) ends = {0};
    size_t sections = 0;
    sqlite3_stmt *select = db_prepare(db, "SELECT sections FROM page ORDER BY number");
    while (db_step(db, select))
        *VEC_ADD(db->arena, &ends) = sections += (size_t)sqlite3_column_int(select, 0);
    float *scores = arena_array(db->arena, sections + ends.count + 1, sizeof *scores);
    const struct words words = terms_words(db->arena, question);
    const struct terms terms = terms_distinct(db->arena, &words);
    VEC_EACH (term, &terms)
        page_tables_add(db, term->text, term->share, scores, sections + ends.count);
    while (matches.sections.count < limit) {
        size_t best = 0;
        size_t best_page = 0;
        float most = 0;
        for (size_t page = 0, at = 0; page < ends.count; page++)
            for (; at < ends.items[page]; at++)
                if (scores[sections + page] > 0 && scores[at] + scores[sections + page] > most) {
                    most = scores[at] + scores[sections + page];
                    best = at;
                    best_page = page;
                }
        if (most == 0)
            break;
        scores[sections + best_page] = 0;
        *VEC_ADD(db->arena, &matches.sections) = best;
        matches.fit = most > 1 || matches.fit ? PAGE_FIT_POSSIBLE : PAGE_FIT_NONE;
    }
    return matches;
}
