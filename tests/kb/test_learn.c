#include "support/unit.h"

#include "kb/confidence.h"
#include "kb/learn.h"

static struct terms terms_of(void *context, struct arena *scratch, const struct words *words)
{
    (void)context;
    return terms_distinct(scratch, words);
}

static struct map weights_of(const char *const texts[][2], size_t count)
{
    struct corpus corpus = {.ids = strings_of(arena, (const char *[]){"", "a", "b", NULL})};
    *VEC_ADD(arena, &corpus.passages) =
        (struct passage){.answer = CORPUS_OUTSIDE, .part = PART_WORDS, .text = "soup"};
    for (size_t answer = 0; answer < 2; answer++)
        for (size_t i = 0; i < count; i++)
            *VEC_ADD(arena, &corpus.passages) = (struct passage){
                .answer = answer + 1, .part = PART_PHRASING, .text = texts[i][answer]};
    return learn_weights(arena, &(struct lesson){.corpus = &corpus, .terms_of = terms_of});
}

static struct postings recall(void *context, struct arena *scratch, const char *term)
{
    (void)context;
    (void)term;
    struct postings postings = {.rarity = 1};
    *VEC_ADD(scratch, &postings) = (struct posting){.answer = 1, .weight = 0.5F};
    return postings;
}

TEST(a_site_changes_no_weight_of_another_answer)
{
    struct corpus corpus = {.ids = strings_of(arena, (const char *[]){"", "a", "b", NULL})};
    *VEC_ADD(arena, &corpus.passages) =
        (struct passage){.answer = 2, .part = PART_TITLE, .layer = LAYER_SITE, .text = "zebra"};
    const struct map terms =
        learn_weights(arena, &(struct lesson){&corpus, LAYER_SITE, NULL, terms_of, recall});
    const struct postings *zebra = map_get(&terms, "_zebra_");
    assert_int_equal(zebra->count, 2);
    assert_float_equal(zebra->items[0].weight, 0.5, 1e-6);
    assert_true(zebra->items[1].weight > 0);
}

static const char *const phrasings[][2] = {
    {"disk full", "job 1001 waits"}, {"disk quota", "job held"}, {"job fills disk", "job stuck"}};

TEST(a_term_weighs_most_for_the_answer_that_it_marks)
{
    const struct map terms = weights_of(phrasings, COUNT_OF(phrasings));
    const struct postings *job = map_get(&terms, "_job_");
    assert_true(job->items[0].answer == 1 && job->items[1].answer == 2);
    assert_true(job->items[1].weight > job->items[0].weight);
    assert_non_null(map_get(&terms, "disk+quota"));
}

TEST(a_number_in_a_phrasing_is_no_term)
{
    const struct map terms = weights_of(phrasings, COUNT_OF(phrasings));
    assert_null(map_get(&terms, "_1001_"));
    assert_non_null(map_get(&terms, "job+waits"));
}

TEST(off_topic_words_are_ranked_like_an_answer)
{
    const struct map terms = weights_of(phrasings, 0);
    const struct postings *soup = map_get(&terms, "_soup_");
    assert_int_equal(soup->items[0].answer, CORPUS_OUTSIDE);
    assert_true(soup->items[0].weight > 0);
}

TEST(confidence_needs_a_lead_and_known_words)
{
    static const struct {
        struct evidence evidence;
        enum confidence wanted;
    } cases[] = {
        {{.best = 3, .second = 2, .rest = 0.1, .mass = 5, .ceiling = 4}, CONFIDENCE_SURE},
        {{.best = 3, .second = 2.95, .rest = 1, .mass = 5, .ceiling = 4}, CONFIDENCE_UNSURE},
        {{.best = 3, .second = 2, .rest = 0.1, .mass = 5, .ceiling = 4, .unknown = 3},
         CONFIDENCE_UNSURE},
        {{.best = 1, .second = 0.9, .rest = 9, .mass = 5, .ceiling = 4, .off_topic = 2},
         CONFIDENCE_NONE},
        {{.best = 0}, CONFIDENCE_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(confidence_of(&cases[i].evidence), cases[i].wanted);
}

RUN(T(a_site_changes_no_weight_of_another_answer),
    T(a_term_weighs_most_for_the_answer_that_it_marks), T(a_number_in_a_phrasing_is_no_term),
    T(off_topic_words_are_ranked_like_an_answer), T(confidence_needs_a_lead_and_known_words))
