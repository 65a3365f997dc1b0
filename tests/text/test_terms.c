#include "support/unit.h"

#include "base/buf.h"
#include "text/terms.h"

TEST(words_become_pieces_and_pairs)
{
    static const char *const cases[][2] = {
        {"", ""},
        {"Kvóta", "_kvota_ _kvo kvot vota ota_"},
        {"my job, my JOB", "_my_ _job_ _job job_ my+job job+my"},
        {"job 1001 pending",
         "_job_ _job job_ _1001_ _pending_ _pen pend endi ndin ding ing_ job+pendi"},
        {"ｼﾞｮﾌﾞの容量", "じょ ょぶ 容 量 容量 ジョブ+容量"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct words words = terms_words(arena, cases[i][0]);
        const struct terms terms = terms_distinct(arena, &words);
        struct buf all = {.arena = arena};
        VEC_EACH (term, &terms)
            buf_join(&all, " ", term->text);
        assert_string_equal(buf_text(&all), cases[i][1]);
    }
}

TEST(a_skeleton_ignores_case_accents_and_punctuation)
{
    const struct words words = terms_words(arena, "¿Por QUÉ: --mem=4G?");
    assert_string_equal(terms_skeleton(arena, &words), " por que mem 4g ");
}

TEST(a_contraction_is_one_word_however_it_is_typed)
{
    const struct words words =
        terms_words(arena, "Can't cant can not don´t doesn’t, l'option 'n'test");
    assert_string_equal(terms_skeleton(arena, &words),
                        " cannot cannot cannot dont doesnt l option n test ");
}

RUN(T(words_become_pieces_and_pairs), T(a_contraction_is_one_word_however_it_is_typed),
    T(a_skeleton_ignores_case_accents_and_punctuation))
