#include "kb/page_bridge.h"

#include "text/terms.h"

#include <math.h>

static const double part_weights[PART_COUNT] = {
    [PART_TITLE] = 3, [PART_KEYWORD] = 2, [PART_PHRASING] = 0.5};
static const double saturation = 2;
static const float least_affinity = 0.02F;

/* Answers take the place of units here, and frequencies that of weights. */
static void count_passage(struct map *vocabulary, const struct passage *passage)
{
    struct arena *arena = vocabulary->arena;
    const struct strings terms = terms_of_text(arena, passage->text);
    VEC_EACH (term, &terms) {
        struct map_entry *entry = map_put(vocabulary, *term);
        if (!entry->value)
            entry->value = arena_alloc(arena, sizeof(struct unit_weights));
        struct unit_weights *uses = entry->value;
        if (!uses->count || uses->items[uses->count - 1].unit != passage->answer)
            VEC_ADD(arena, uses)->unit = (uint32_t)passage->answer;
        uses->items[uses->count - 1].weight += (float)part_weights[passage->part];
    }
}

/* From each term to the answers that use it, with weights that make each answer a unit vector.
 * For a language that no answer speaks, English shares the most words with its pages. */
static struct map vocabulary_of(struct arena *arena, const struct corpus *answers, const char *lang)
{
    struct map vocabulary = {.arena = arena};
    bool is_spoken = false;
    VEC_EACH (passage, &answers->passages)
        is_spoken |= passage->layer == LAYER_CORE && str_eq(passage->lang, lang);
    VEC_EACH (passage, &answers->passages)
        if (part_weights[passage->part] > 0 && (!passage->lang || str_eq(passage->lang, lang) ||
                                                (!is_spoken && str_eq(passage->lang, "en"))))
            count_passage(&vocabulary, passage);
    double *squares = arena_array(arena, answers->ids.count + 1, sizeof *squares);
    VEC_EACH (entry, &vocabulary.entries) {
        const struct unit_weights *uses = entry->value;
        const double rarity = log(((double)answers->ids.count + 1) / ((double)uses->count + 0.5));
        VEC_EACH (use, uses) {
            use->weight = (float)(rarity * use->weight / (use->weight + saturation));
            squares[use->unit] += (double)use->weight * use->weight;
        }
    }
    VEC_EACH (entry, &vocabulary.entries)
        VEC_EACH (use, (const struct unit_weights *)entry->value)
            use->weight /= (float)sqrt(squares[use->unit]);
    return vocabulary;
}

/* `affinities` has a row for each unit, and a column for each answer. */
static void add_language(const struct page_terms *terms, const struct corpus *answers,
                         size_t language, float *affinities)
{
    struct arena scratch = {0};
    const struct map vocabulary =
        vocabulary_of(&scratch, answers, terms->languages.items[language]);
    VEC_EACH (entry, &vocabulary.entries) {
        const struct unit_weights *holders = map_get(&terms->terms, entry->key);
        for (size_t i = 0; holders && i < holders->count; i++) {
            const struct unit_weight holder = holders->items[i];
            if (terms->language_of[holder.unit] != language)
                continue;
            float *row = affinities + holder.unit * answers->ids.count;
            VEC_EACH (use, (const struct unit_weights *)entry->value)
                row[use->unit] += use->weight * holder.weight;
        }
    }
    arena_release(&scratch);
}

const char *page_bridge_term(struct arena *arena, const char *id)
{
    return arena_printf(arena, "@%x", (unsigned)map_hash(id));
}

void page_bridge_add(struct page_terms *terms, const struct corpus *answers)
{
    struct arena *arena = terms->terms.arena;
    const size_t count = answers->ids.count;
    float *affinities = arena_array(arena, terms->units * count + 1, sizeof *affinities);
    for (size_t language = 0; language < terms->languages.count; language++)
        add_language(terms, answers, language, affinities);
    struct unit_weights *bridges = arena_array(arena, count + 1, sizeof *bridges);
    for (size_t unit = 0; unit < terms->units; unit++) {
        /* A page that touches on everything is about nothing in particular. */
        const float *row = affinities + unit * count;
        float mean = 0;
        for (size_t answer = 0; answer < count; answer++)
            mean += row[answer] / (float)count;
        for (size_t answer = 0; answer < count; answer++)
            if (row[answer] - mean >= least_affinity)
                *VEC_ADD(arena, &bridges[answer]) =
                    (struct unit_weight){(uint32_t)unit, row[answer] - mean};
    }
    for (size_t answer = 0; answer < count; answer++)
        map_put(&terms->terms, page_bridge_term(arena, answers->ids.items[answer]))->value =
            &bridges[answer];
}
