#include "kb/learn.h"

#include <math.h>
#include <string.h>

/* The starting point is BM25 over one document per answer, with all languages pooled. */
static const double saturation = 5.0;
static const double part_weights[PART_COUNT] = {
    [PART_TITLE] = 3,   [PART_KEYWORD] = 2, [PART_PHRASING] = 1,  [PART_ERROR] = 2,
    [PART_PROSE] = 0.5, [PART_CODE] = 0.1,  [PART_SITUATION] = 1, [PART_WORDS] = 2,
};
/* A site writes few phrasings, often in one language, so each counts for more. */
static const double site_phrasing_weight = 2;

/* The correction is softmax regression by gradient descent. */
enum { ROUNDS = 3 };
static const double sharpness = 5.0;
static const double step_per_rarity = 0.1;

struct feature {
    struct postings *postings;
    float share;
    uint32_t own; /* where the example's answer stands among the postings */
};

struct example {
    uint16_t answer;
    double frequency; /* what it added to each of its terms */
    struct feature *features;
    size_t count;
};

struct model {
    const struct lesson *lesson;
    struct map terms;
    VEC(struct example) examples;
    size_t answers;
};

/* A number in an example or a phrasing is an accident, and must not attract a job's id. */
static struct terms terms_of_passage(const struct lesson *lesson, struct arena *arena,
                                     const struct passage *passage)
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
    return lesson->terms_of(lesson->context, arena, &words);
}

static double saturated(double frequency)
{
    return frequency / (frequency + saturation);
}

static struct feature count_term(struct model *model, const char *term,
                                 const struct example *example, bool opens)
{
    const struct lesson *lesson = model->lesson;
    struct arena *arena = model->terms.arena;
    struct map_entry *entry = map_put(&model->terms, term);
    struct postings *postings = entry->value;
    if (!postings) {
        postings = entry->value = arena_alloc(arena, sizeof *postings);
        if (lesson->recall)
            *postings = lesson->recall(lesson->context, arena, term);
    }
    size_t after = postings->count;
    while (after && postings->items[after - 1].answer != example->answer)
        after--;
    if (!after) {
        VEC_ADD(arena, postings)->answer = example->answer;
        after = postings->count;
    }
    postings->items[after - 1].frequency += (float)example->frequency;
    postings->items[after - 1].is_open |= opens;
    return (struct feature){.postings = postings, .own = (uint32_t)after - 1};
}

static void count_passage(struct model *model, const struct passage *passage)
{
    struct arena scratch = {0};
    const struct terms terms = terms_of_passage(model->lesson, &scratch, passage);
    const bool is_example = passage->part < PART_PROSE;
    const bool is_site_phrasing = passage->layer == LAYER_SITE && (passage->part == PART_PHRASING ||
                                                                   passage->part == PART_SITUATION);
    struct example example = {
        .answer = (uint16_t)passage->answer,
        .frequency = is_site_phrasing ? site_phrasing_weight : part_weights[passage->part],
        .features = arena_array(is_example ? model->terms.arena : &scratch, terms.count + 1,
                                sizeof *example.features),
    };
    const double length = terms_length(&terms);
    VEC_EACH (term, &terms) {
        struct feature *feature = &example.features[example.count++];
        *feature = count_term(model, term->text, &example, passage->part != PART_WORDS);
        feature->share = (float)(term->share / length);
    }
    if (is_example)
        *VEC_ADD(model->terms.arena, &model->examples) = example;
    arena_release(&scratch);
}

/* A recalled weight counts as the frequency that would have given it. */
static void start_weights(struct postings *postings, size_t answers)
{
    double spread = 0;
    VEC_EACH (posting, postings)
        spread += fmin(1, posting->frequency);
    if (postings->rarity == 0)
        postings->rarity = log(1 + ((double)answers - spread + 0.5) / (spread + 0.5));
    VEC_EACH (posting, postings) {
        const double share = fmax(0, fmin(0.9, posting->weight / postings->rarity));
        posting->frequency += (float)(saturation * share / (1 - share));
        posting->weight += (float)(postings->rarity * (saturated(posting->frequency) - share));
    }
}

/* Scores the example as if it had not been counted, as a new question would not have been. */
static void score_example(const struct example *example, double *scores)
{
    for (size_t i = 0; i < example->count; i++) {
        const struct feature feature = example->features[i];
        VEC_EACH (posting, feature.postings)
            scores[posting->answer] += feature.share * posting->weight;
        const double frequency = feature.postings->items[feature.own].frequency;
        scores[example->answer] -=
            feature.share * feature.postings->rarity *
            (saturated(frequency) - saturated(frequency - example->frequency));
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
    memset(excess, 0, answers * sizeof *excess);
    score_example(example, excess);
    scores_to_chances(excess, answers);
    excess[example->answer] -= 1;
    for (size_t i = 0; i < example->count; i++) {
        const struct feature feature = example->features[i];
        const double step = step_per_rarity * feature.postings->rarity * feature.share;
        VEC_EACH (posting, feature.postings)
            posting->weight -= posting->is_open ? (float)(step * excess[posting->answer]) : 0;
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

struct map learn_weights(struct arena *arena, const struct lesson *lesson)
{
    struct model model = {
        .lesson = lesson, .terms.arena = arena, .answers = lesson->corpus->ids.count};
    VEC_EACH (passage, &lesson->corpus->passages)
        if (passage->layer == lesson->layer)
            count_passage(&model, passage);
    VEC_EACH (entry, &model.terms.entries)
        start_weights(entry->value, model.answers);

    double *excess = arena_array(arena, model.answers, sizeof *excess);
    uint64_t state = 1;
    for (int round = 0; round < ROUNDS; round++) {
        shuffle(&model, &state);
        VEC_EACH (example, &model.examples)
            learn_example(example, excess, model.answers);
    }
    return model.terms;
}
