#include "base/buf.h"
#include "base/map.h"
#include "support/unit.h"

TEST(a_vector_keeps_its_items_as_it_grows)
{
    VEC(size_t) numbers = {0};
    for (size_t i = 0; i < 100000; i++)
        *VEC_ADD(arena, &numbers) = i;
    size_t expected = 0;
    VEC_EACH (number, &numbers)
        assert_int_equal(*number, expected++);
    assert_int_equal(expected, 100000);
    numbers.count--;
    assert_int_equal(*VEC_ADD(arena, &numbers), 0);
}

TEST(a_buffer_stops_at_its_limit)
{
    struct buf buf = {.arena = arena, .limit = 5};
    buf_puts(&buf, "abcde");
    assert_false(buf.overflow);
    buf_printf(&buf, "%d", 42);
    assert_true(buf.overflow);
    assert_string_equal(buf_text(&buf), "abcde");
}

TEST(a_map_finds_every_key_and_keeps_their_order)
{
    struct map map = {.arena = arena};
    assert_null(map_get(&map, "7"));
    for (int i = 0; i < 5000; i++) {
        char *key = arena_printf(arena, "%d", i);
        map_put(&map, key)->value = key;
    }
    map_put(&map, "7");
    assert_int_equal(map.entries.count, 5000);
    assert_string_equal(map_get(&map, "4321"), "4321");
    assert_string_equal(map.entries.items[7].key, "7");
    assert_null(map_get(&map, "5000"));
    assert_int_equal(map_hash("a"), 0xE40C292C);
}

TEST(splitting_trims_and_drops_empty_parts)
{
    const struct strings parts = str_split(arena, " a, ,b c,,", ",");
    assert_string_equal(strings_join(arena, &parts, "|"), "a|b c");
    const struct strings lines = str_lines(arena, " a\n\nb\n");
    assert_string_equal(strings_join(arena, &lines, "|"), " a||b");
}

TEST(a_shell_word_is_quoted_only_if_it_must_be)
{
    static const char *const vectors[][2] = {
        {"=ls", "'=ls'"},
        {"a:=ls", "'a:=ls'"},
        {"%self", "'%self'"},
        {"gpu:l40s", "gpu:l40s"},
        {"", "''"},
        {"a b", "'a b'"},
        {"$(id)", "'$(id)'"},
        {"it's", "'it'\\''s'"},
        {"7_[1-3]", "'7_[1-3]'"},
    };
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        assert_string_equal(str_shell_word(arena, vectors[i][0]), vectors[i][1]);
}

TEST(the_nearest_word)
{
    const struct strings keys = str_split(arena, "name login limits partitions portal", " ");
    assert_string_equal(str_nearest("partitons", &keys), "partitions");
    assert_string_equal(str_nearest("limit", &keys), "limits");
    assert_null(str_nearest("x", &(struct strings){0}));
}

RUN(T(a_vector_keeps_its_items_as_it_grows), T(a_buffer_stops_at_its_limit),
    T(a_map_finds_every_key_and_keeps_their_order), T(splitting_trims_and_drops_empty_parts),
    T(a_shell_word_is_quoted_only_if_it_must_be), T(the_nearest_word))
