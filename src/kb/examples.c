#include "kb/examples.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Softmax regression by stochastic gradient descent. Runs of terms are left out at random, so that
 * no one word carries an example. */
enum { ROUNDS = 7, RUN = 4, LEFT_OUT_PERCENT = 55 };
static const float first_step = 3;
static const float regression_share = 0.3F;
static const float least_weight = 0.09F; /* of a new posting */

typedef float lanes __attribute__((vector_size(16)));
enum { LANES = sizeof(lanes) / sizeof(float) };

struct regression {
    size_t answers;
    size_t width; /* of a row, in `lanes` */
    lanes *excess;
};

/* A number below `limit`. The same `state` always gives the same series. */
static size_t draw(uint64_t *state, size_t limit)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*state >> 33) % limit;
}

static int by_luck(const void *a, const void *b)
{
    const struct example *x = a;
    const struct example *y = b;
    return x->luck != y->luck ? (x->luck > y->luck ? 1 : -1) : x->answer - y->answer;
}

void examples_shuffle(struct examples *examples)
{
    VEC_EACH (example, examples)
        draw(&example->luck, 1);
    if (examples->count)
        qsort(examples->items, examples->count, sizeof *examples->items, by_luck);
}

void examples_chances(float *scores, size_t count)
{
    float best = scores[0];
    for (size_t i = 1; i < count; i++)
        best = scores[i] > best ? scores[i] : best;
    float sum = 0;
    for (size_t i = 0; i < count; i++) {
        scores[i] = expf(scores[i] - best);
        sum += scores[i];
    }
    for (size_t i = 0; i < count; i++)
        scores[i] /= sum;
}

/* Rare terms move most: common ones would learn the accidents of their authors' style. */
static float scale_of(const struct postings *postings)
{
    return sqrtf((float)postings->rarity + 0.3F);
}

static void add_scaled(lanes *to, const lanes *from, float factor, size_t width)
{
    for (size_t i = 0; i < width; i++)
        to[i] += factor * from[i];
}

static void learn(struct regression *regression, struct example *example, float step)
{
    enum { MAX_KEPT = 512 };
    struct {
        lanes *row;
        float value;
    } kept[MAX_KEPT];
    size_t count = 0;
    bool keeps = true;
    for (size_t i = 0; i < example->count && count < MAX_KEPT; i++) {
        const struct feature feature = example->features[i];
        if (i % RUN == 0)
            keeps = draw(&example->luck, 100) >= LEFT_OUT_PERCENT;
        if (!keeps || !feature.postings->row)
            continue;
        kept[count].row = feature.postings->row;
        kept[count++].value =
            feature.share * scale_of(feature.postings) * 100 / (100 - LEFT_OUT_PERCENT);
    }
    memset(regression->excess, 0, regression->width * sizeof(lanes));
    for (size_t i = 0; i < count; i++)
        add_scaled(regression->excess, kept[i].row, kept[i].value, regression->width);
    float *excess = (float *)regression->excess;
    examples_chances(excess, regression->answers);
    excess[example->answer] -= 1;
    for (size_t i = 0; i < count; i++)
        add_scaled(kept[i].row, regression->excess, -step * kept[i].value, regression->width);
}

static void add_row(struct arena *arena, struct postings *postings, size_t answers)
{
    float *row = postings->row;
    const float factor = regression_share * scale_of(postings);
    VEC_EACH (posting, postings) {
        posting->weight += factor * row[posting->answer];
        row[posting->answer] = 0;
    }
    for (size_t answer = 0; answer < answers; answer++)
        if (fabsf(factor * row[answer]) >= least_weight)
            *VEC_ADD(arena, postings) =
                (struct posting){.answer = (uint16_t)answer, .weight = factor * row[answer]};
    postings->row = NULL;
}

void examples_regress(struct arena *arena, struct examples *examples, size_t answers)
{
    struct arena scratch = {0};
    struct regression regression = {answers, (answers + LANES - 1) / LANES, NULL};
    regression.excess = arena_array(&scratch, regression.width, sizeof(lanes));
    VEC(struct postings *) terms = {0};
    VEC_EACH (example, examples) {
        for (size_t i = 0; i < example->count; i++) {
            struct postings *postings = example->features[i].postings;
            if (postings->row || postings->is_accident)
                continue;
            postings->row = arena_array(&scratch, regression.width, sizeof(lanes));
            *VEC_ADD(&scratch, &terms) = postings;
        }
    }
    size_t left = ROUNDS * examples->count;
    for (const float all = (float)left; left;) {
        examples_shuffle(examples);
        VEC_EACH (example, examples)
            learn(&regression, example, first_step * (float)left-- / all);
    }
    VEC_EACH (postings, &terms)
        add_row(arena, *postings, answers);
    arena_release(&scratch);
}
