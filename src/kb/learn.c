#include "kb/learn.h"

#include "text/terms.h"

#include <math.h>
#include <string.h>

/* The starting point is BM25 over one document per answer, with all languages pooled. */
static const double saturation = 5.0;
static const double part_weights[PART_COUNT] = {
    [PART_TITLE] = 3, [PART_KEYWORD] = 2, [PART_PHRASING] = 1,
    [PART_ERROR] = 2, [PART_PROSE] = 0.5, [PART_CODE] = 0.1,
};
/* A site writes few phrasings, often in one language, so each counts for more. */
static const double site_phrasing_weight = 2;

/* The correction is softmax regression by gradient descent. */
enum { ROUNDS = 3 };
static const double sharpness = 5.0;
static const double step_per_rarity = 0.1;

struct feature {
    struct postings *postings;
    double share;
};

struct example {
    uint32_t answer;
    double frequency; /* what it added to each of its terms */
    struct feature *features;
    size_t count;
};

struct model {
    struct map terms;
    VEC(struct example) examples;
    size_t answers;
};

/* A number in an example or a phrasing is an accident, and must not attract a job's id. */
static struct terms terms_of_passage(struct arena *arena, const struct passage *passage)
{
    const bool numbers_count = passage->part == PART_KEYWORD || passage->part == PART_ERROR;
    struct words words = terms_words(arena, passage->text);
    size_t kept = 0;
    bool dropped = false;
    VEC_EACH (word, &words) {
        word->joined &= !dropped;
        dropped = !numbers_count && terms_is_number(word->text);
        if (!dropped)
            words.items[kept++] = *word;
    }
    words.count = kept;
    return terms_distinct(arena, &words);
}

static struct postings *count_term(struct map *terms, const char *term,
                                   const struct example *example)
{
    struct map_entry *entry = map_put(terms, term);
    if (!entry->value)
        entry->value = arena_alloc(terms->arena, sizeof(struct postings));
    struct postings *postings = entry->value;
    if (!postings->count || postings->items[postings->count - 1].answer != example->answer)
        VEC_ADD(terms->arena, postings)->answer = example->answer;
    postings->items[postings->count - 1].frequency += (float)example->frequency;
    return postings;
}

static void count_passage(struct model *model, const struct passage *passage)
{
    struct arena scratch = {0};
    const struct terms terms = terms_of_passage(&scratch, passage);
    const bool is_example = passage->part != PART_PROSE && passage->part != PART_CODE &&
                            passage->answer < model->answers;
    const bool is_site_phrasing = passage->layer == LAYER_SITE && passage->part == PART_PHRASING;
    struct example example = {
        .answer = (uint32_t)passage->answer,
        .frequency = is_site_phrasing ? site_phrasing_weight : part_weights[passage->part],
        .features = arena_array(is_example ? model->terms.arena : &scratch, terms.count + 1,
                                sizeof *example.features),
    };
    double squares = 0;
    VEC_EACH (term, &terms)
        squares += term->share * term->share;
    VEC_EACH (term, &terms)
        example.features[example.count++] = (struct feature){
            count_term(&model->terms, term->text, &example), term->share / sqrt(squares)};
    if (is_example)
        *VEC_ADD(model->terms.arena, &model->examples) = example;
    arena_release(&scratch);
}

static double saturated(double frequency)
{
    return frequency / (frequency + saturation);
}

static void start_weights(struct postings *postings, size_t answers)
{
    double spread = 0;
    VEC_EACH (posting, postings)
        spread += fmin(1, posting->frequency);
    postings->rarity = log(1 + ((double)answers + 1 - spread + 0.5) / (spread + 0.5));
    VEC_EACH (posting, postings)
        posting->weight = (float)(postings->rarity * saturated(posting->frequency));
}

/* Scores the example as if it had not been counted, as a new question would not have been. */
static void score_example(const struct example *example, double *scores)
{
    for (size_t i = 0; i < example->count; i++) {
        const struct feature feature = example->features[i];
        VEC_EACH (posting, feature.postings) {
            double weight = posting->weight;
            if (posting->answer == example->answer)
                weight -=
                    feature.postings->rarity * (saturated(posting->frequency) -
                                                saturated(posting->frequency - example->frequency));
            scores[posting->answer] += feature.share * weight;
        }
    }
}

static void scores_to_chances(double *scores, size_t count)
{
    double best = scores[0];
    for (size_t i = 1; i < count; i++)
        best = scores[i] > best ? scores[i] : best;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        scores[i] = exp(sharpness * (scores[i] - best));
        sum += scores[i];
    }
    for (size_t i = 0; i < count; i++)
        scores[i] /= sum;
}

/* Rare terms move most: common ones would learn the accidents of their authors' style. */
static void learn_example(const struct example *example, double *excess, size_t answers)
{
    memset(excess, 0, (answers + 1) * sizeof *excess);
    score_example(example, excess);
    scores_to_chances(excess, answers);
    excess[example->answer] -= 1;
    excess[answers] = 0; /* the off-topic texts have no examples, and keep their weights */
    for (size_t i = 0; i < example->count; i++) {
        const struct feature feature = example->features[i];
        const double step = step_per_rarity * feature.postings->rarity * feature.share;
        VEC_EACH (posting, feature.postings)
            posting->weight -= (float)(step * excess[posting->answer]);
    }
}

/* Fisher and Yates's shuffle, with a linear congruential generator. */
static void shuffle(struct model *model, uint64_t *state)
{
    for (size_t left = model->examples.count; left > 1; left--) {
        *state = *state * 6364136223846793005U + 1442695040888963407U;
        struct example *chosen = &model->examples.items[(*state >> 33) % left];
        const struct example last = model->examples.items[left - 1];
        model->examples.items[left - 1] = *chosen;
        *chosen = last;
    }
}

struct map learn_weights(struct arena *arena, const struct corpus *corpus)
{
    struct model model = {.terms.arena = arena, .answers = corpus->ids.count};
    VEC_EACH (passage, &corpus->passages)
        count_passage(&model, passage);
    VEC_EACH (line, &corpus->off_topic)
        count_passage(&model, &(struct passage){
                                  .answer = model.answers, .part = PART_KEYWORD, .text = *line});
    VEC_EACH (entry, &model.terms.entries)
        start_weights(entry->value, model.answers);

    double *excess = arena_array(arena, model.answers + 1, sizeof *excess);
    uint64_t state = 1;
    for (int round = 0; round < ROUNDS; round++) {
        shuffle(&model, &state);
        VEC_EACH (example, &model.examples)
            learn_example(example, excess, model.answers);
    }
    return model.terms;
}
