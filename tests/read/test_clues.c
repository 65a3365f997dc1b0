#include "base/buf.h"
#include "read/log_clues.h"
#include "read/matcher.h"
#include "read/regex_keys.h"
#include "support/unit.h"

static struct patterns patterns_from(const char *text)
{
    struct library library = {0};
    *VEC_ADD(arena, &library.entries) =
        (struct entry){.id = "one", .patterns = str_split(arena, text, "\n")};
    return patterns_of(arena, &library);
}

static struct log_clues clues_in(const char *patterns, const char *log)
{
    struct patterns *kept = arena_alloc(arena, sizeof *kept);
    *kept = patterns_from(patterns);
    return log_scan_clues(arena, kept, &(struct log_bytes){log, strlen(log)});
}

TEST(keys_are_texts_that_every_match_holds)
{
    static const char *const cases[][2] = {
        {"Killed$", "Killed"},
        {"^ab\\.c \\d+ longer", " longer"},
        {"colou?r", "colo"},
        {"abc+def", "abc"},
        {"one|(?:two|three) x", "one,two,three"},
        {"(?:optional)? end", " end"},
        {"(?!forbidden)[]a-z(]{2,3}abc", "abc"},
        {"(?i)Mixed", "Mixed"},
        {"容量超?", "容量"},
        {"\\x41bc\\p{Lu}xyz", "xyz"},
        {"long enough|no", ""},
        {"(?x) a b c", ""},
        {"\\Qa|b\\E plain", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct strings keys = regex_keys(arena, cases[i][0]);
        assert_string_equal(strings_join(arena, &keys, ","), cases[i][1]);
    }
}

TEST(mistakes_are_named)
{
    assert_null(matcher_problem(arena, "fine \\d+"));
    assert_holds(matcher_problem(arena, "open (group"), "missing closing parenthesis");
    assert_holds(matcher_problem(arena, ".*"), "plain characters");
}

TEST(a_runaway_pattern_gives_up_and_the_others_go_on)
{
    const struct log_clues clues = clues_in("error key(?:a+)+\\d\nerror (?i)broken",
                                            "keyaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!\nBROKEN");
    assert_int_equal(clues.count, 1);
    assert_int_equal(clues.items[0].line.number, 2);
}

TEST(a_condition_holds_from_its_line_on)
{
    const struct log_clues clues =
        clues_in("error denied\nafter inside", "denied\n$ inside\ndenied");
    assert_int_equal(clues.count, 1);
    assert_int_equal(clues.items[0].line.number, 3);
}

TEST(a_later_release_s_role_is_left_out_with_its_condition)
{
    assert_int_equal(patterns_from("error abc\nnovel def\nafter ghi").count, 1);
}

TEST(of_many_repeats_the_first_few_and_the_last_are_kept)
{
    struct buf log = {.arena = arena};
    for (int i = 1; i <= 1000; i++)
        buf_printf(&log, "broken %d\n", i);
    const struct log_clues clues = clues_in("error broken", buf_text(&log));
    assert_in_range(clues.count, 2, 10);
    assert_string_equal(clues.items[0].line.text, "broken 1");
    assert_string_equal(clues.items[clues.count - 1].line.text, "broken 1000");
}

RUN(T(keys_are_texts_that_every_match_holds), T(mistakes_are_named),
    T(a_runaway_pattern_gives_up_and_the_others_go_on), T(a_condition_holds_from_its_line_on),
    T(a_later_release_s_role_is_left_out_with_its_condition),
    T(of_many_repeats_the_first_few_and_the_last_are_kept))
