#include "kb/learn.h"

#include "kb/examples.h"

#include <math.h>
#include <string.h>

/* The counted weights are BM25 over one document per answer, with all languages pooled. */
static const double saturation = 10;
static const double part_weights[PART_COUNT] = {
    [PART_TITLE] = 3,   [PART_KEYWORD] = 2, [PART_PHRASING] = 1,  [PART_ERROR] = 2,
    [PART_PROSE] = 0.5, [PART_CODE] = 0.1,  [PART_SITUATION] = 1, [PART_WORDS] = 2,
};
/* A site writes few texts, often in one language, so each counts for more. They are too few for a
 * regression of their own: the counted weights are corrected until each text, scored as if it had
 * not been counted, beats the core's answers. */
enum { SITE_ROUNDS = 8 };
static const double least_site_boost = 3;
static const double site_answer_worth = 40; /* in texts, however few the answer has */
static const float sharpness = 1.5F;
static const double step_per_rarity = 0.5;

struct model {
    const struct lesson *lesson;
    struct map terms;
    struct examples examples;
    size_t answers;
    size_t *passages; /* by answer, in both layers */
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
                                 const struct example *example)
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
    postings->items[after - 1].is_open = true;
    return (struct feature){.postings = postings, .own = (uint32_t)after - 1};
}

static double site_boost(const struct model *model, size_t answer)
{
    return fmax(least_site_boost, site_answer_worth / (double)model->passages[answer]);
}

static void count_passage(struct model *model, const struct passage *passage)
{
    struct arena scratch = {0};
    const struct terms terms = terms_of_passage(model->lesson, &scratch, passage);
    /* A keyword such as "start" means its answer only among other words. */
    const bool is_loose =
        passage->part == PART_KEYWORD && passage->lang && passage->layer == LAYER_CORE;
    const bool is_example = passage->part < PART_PROSE && !is_loose;
    const double boost = passage->layer == LAYER_CORE ? 1 : site_boost(model, passage->answer);
    const char *id = model->lesson->corpus->ids.items[passage->answer];
    struct example example = {
        .answer = (uint16_t)passage->answer,
        .luck = ((uint64_t)map_hash(passage->text) << 32 | map_hash(id)) + passage->part,
        .frequency = boost * part_weights[passage->part],
        .features = arena_array(is_example ? model->terms.arena : &scratch, terms.count + 1,
                                sizeof *example.features),
    };
    const double length = terms_length(&terms);
    VEC_EACH (term, &terms) {
        struct feature *feature = &example.features[example.count++];
        *feature = count_term(model, term->text, &example);
        feature->postings->is_accident = term->is_pair && !model->lesson->recall &&
                                         feature->postings->count == 1 &&
                                         feature->postings->items->frequency <= 1;
        feature->share = (float)(term->share / length);
    }
    if (is_example)
        *VEC_ADD(model->terms.arena, &model->examples) = example;
    example.luck += PART_COUNT;
    /* The core's plain questions are outnumbered by its situations, so they are taught twice. */
    if (passage->layer == LAYER_CORE &&
        (passage->part == PART_TITLE || passage->part == PART_PHRASING))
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
static void score_example(const struct example *example, float *scores)
{
    for (size_t i = 0; i < example->count; i++) {
        const struct feature feature = example->features[i];
        VEC_EACH (posting, feature.postings)
            scores[posting->answer] += feature.share * posting->weight;
        const double frequency = feature.postings->items[feature.own].frequency;
        scores[example->answer] -=
            (float)(feature.share * feature.postings->rarity *
                    (saturated(frequency) - saturated(frequency - example->frequency)));
    }
}

static void correct_for(const struct example *example, float *excess, size_t answers)
{
    memset(excess, 0, answers * sizeof *excess);
    score_example(example, excess);
    for (size_t i = 0; i < answers; i++)
        excess[i] *= sharpness;
    examples_chances(excess, answers);
    excess[example->answer] -= 1;
    for (size_t i = 0; i < example->count; i++) {
        const struct feature feature = example->features[i];
        const double step = step_per_rarity * feature.postings->rarity * feature.share;
        VEC_EACH (posting, feature.postings)
            posting->weight -= posting->is_open ? (float)step * excess[posting->answer] : 0;
    }
}

static void correct(struct model *model)
{
    float *excess = arena_array(model->terms.arena, model->answers, sizeof *excess);
    for (int round = 0; round < SITE_ROUNDS; round++) {
        examples_shuffle(&model->examples);
        VEC_EACH (example, &model->examples)
            correct_for(example, excess, model->answers);
    }
}

struct map learn_weights(struct arena *arena, const struct lesson *lesson)
{
    struct model model = {
        .lesson = lesson, .terms.arena = arena, .answers = lesson->corpus->ids.count};
    model.passages = arena_array(arena, model.answers, sizeof *model.passages);
    VEC_EACH (passage, &lesson->corpus->passages)
        model.passages[passage->answer]++;
    VEC_EACH (passage, &lesson->corpus->passages)
        if (passage->layer == lesson->layer)
            count_passage(&model, passage);
    VEC_EACH (entry, &model.terms.entries)
        start_weights(entry->value, model.answers);
    if (lesson->recall)
        correct(&model);
    else
        examples_regress(arena, &model.examples, model.answers);
    return model.terms;
}
