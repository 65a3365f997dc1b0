#include "support/unit.h"

#include "chat/context.h"
#include "chat/history.h"
#include "chat/utterance.h"

static struct utterance read_as(const char *lang, const char *text)
{
    struct chat_file words = {
        .json =
            "{\"thanks\": {\"en\": \"thanks, nice\", \"ja\": \"ありがとう\"},"
            " \"yes\": {\"ja\": \"はい\"}, \"no\": {\"en\": \"no\"}, \"stop\": {\"en\": \"stop\"},"
            " \"wrong\": {\"en\": \"not it\"}, \"and\": {\"es\": \"y\", \"ja\": \"では\"},"
            " \"it\": {\"en\": \"it, that's\", \"es\": \"*arlo\"},"
            " \"asking\": {\"en\": \"how\", \"ja\": \"いつ\"}, \"filler\": {\"ja\": \"は\"}}"};
    const struct vocabulary vocabulary = vocabulary_load(arena, &(struct chat_files){&words, 1});
    return utterance_read(arena, &vocabulary, text, lang);
}

TEST(a_message_is_an_act_only_if_nothing_else_is_in_it)
{
    static const struct {
        const char *lang;
        const char *text;
        enum cue act;
    } cases[] = {
        {"en", "THANKS!!", CUE_THANKS},
        {"en", "No, that’s not it.", CUE_WRONG},
        {"en", "no", CUE_NO},
        {"en", "no space", CUE_COUNT},
        {"en", "stop", CUE_STOP},
        {"en", "stop it", CUE_COUNT},
        {"en", "thanks\nno", CUE_COUNT},
        {"es", "thanks", CUE_COUNT},
        {"ja", "ありがとうね", CUE_THANKS},
        {"ja", "はいつ", CUE_COUNT},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct utterance utterance = read_as(cases[i].lang, cases[i].text);
        assert_int_equal(utterance_act(&utterance), cases[i].act);
    }
}

TEST(only_an_opener_that_is_set_off_is_dropped)
{
    assert_string_equal(read_as("en", "no, disk quota").rest, "disk quota");
    assert_string_equal(read_as("en", "no space left").rest, "no space left");
    assert_string_equal(read_as("en", "nice value").rest, "nice value");
}

TEST(a_follow_up_shows_in_its_first_word_its_ending_or_its_last_particle)
{
    const struct utterance spanish = read_as("es", "¿Y cancelarlo?");
    assert_true(spanish.continues && spanish.cues & BIT(CUE_IT));
    assert_string_equal(strings_join(arena, &spanish.content, "|"), "cancelarlo");
    assert_false(read_as("es", "cpu y gpu").continues);
    assert_true(read_as("ja", "GPUでは？").continues);
}

TEST(a_phrase_is_found_as_whole_words_unless_it_has_a_star)
{
    assert_true(utterance_holds(arena, "Mi trabajo FALLÓ", "murió, fall*"));
    assert_false(utterance_holds(arena, "nothing known", "no, not"));
    assert_true(utterance_holds(arena, "ログインできません", "ません"));
}

TEST(a_context_stays_bounded_and_outlives_its_turn)
{
    struct arena turn = {0};
    struct context context = {.subject = arena_strdup(&turn, "scratch")};
    for (int i = 0; i < 1000; i++)
        strings_add(&turn, &context.read, arena_printf(&turn, "%d", i));
    const struct context copy = context_copy(arena, &context);
    arena_release(&turn);
    assert_string_equal(copy.subject, "scratch");
    assert_in_range(copy.read.count, 1, 10);
    assert_string_equal(copy.read.items[copy.read.count - 1], "999");
}

TEST(history_takes_questions_and_no_secret_or_paste)
{
    assert_true(history_admits("how do I change my password"));
    assert_true(history_admits("CUDA_VISIBLE_DEVICES"));
    assert_false(history_admits("Summer2024!"));
    assert_false(history_admits("curl -u bob:s3cr3tpw https://example.org"));
    assert_false(history_admits("one\ntwo"));
}

RUN(T(a_message_is_an_act_only_if_nothing_else_is_in_it),
    T(only_an_opener_that_is_set_off_is_dropped),
    T(a_follow_up_shows_in_its_first_word_its_ending_or_its_last_particle),
    T(a_phrase_is_found_as_whole_words_unless_it_has_a_star),
    T(a_context_stays_bounded_and_outlives_its_turn),
    T(history_takes_questions_and_no_secret_or_paste))
