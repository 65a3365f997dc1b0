/* What must hold for any text and any amount, tried on random ones from a fixed seed. */
#include "base/units.h"
#include "read/sbatch.h"
#include "support/unit.h"
#include "text/line.h"
#include "text/terms.h"
#include "text/unicode.h"

#include <inttypes.h>
#include <stdlib.h>

enum { TRIES = 2000 };

static int64_t below(int64_t limit)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (int64_t)(state >> 11) % limit;
}

/* Pieces are set apart by bars. */
static const char *mixture(const char *pieces, int64_t most)
{
    struct strings choices = {0};
    for (char *rest = arena_strdup(arena, pieces); rest;)
        strings_add(arena, &choices, strsep(&rest, "|"));
    struct buf text = {.arena = arena};
    for (int64_t left = below(most); left > 0; left--)
        buf_puts(&text, choices.items[below((int64_t)choices.count)]);
    return buf_text(&text);
}

static const char *any_text(void)
{
    return mixture(" | | | |job|Quota|kvóta|é|ß|İ|ﬁ|50|MB|容量|ディスク|ｼﾞｮﾌﾞ|です|ー|。|「|😀|"
                   "«|»|:|?|\"|'|*|(|-|_|\n|\033|\xFF|\xE3\x81|\u200D",
                   30);
}

static const char *skeleton(const char *text)
{
    const struct words words = terms_words(arena, text);
    return terms_skeleton(arena, &words);
}

TEST(terms_hold_no_syntax_of_a_query)
{
    for (int i = 0; i < TRIES; i++) {
        const struct words words = terms_words(arena, any_text());
        const struct terms terms = terms_distinct(arena, &words);
        struct strings seen = {0};
        VEC_EACH (term, &terms) {
            assert_true(*term->text && term->share > 0 && term->share <= 1);
            assert_null(strpbrk(term->text, " \"'*():-\n"));
            assert_string_equal(unicode_printable(arena, term->text), term->text);
            assert_false(strings_has(&seen, term->text));
            strings_add(arena, &seen, term->text);
        }
    }
}

TEST(words_depend_on_neither_case_form_nor_neighbours)
{
    for (int i = 0; i < TRIES; i++) {
        const char *text = unicode_printable(arena, any_text());
        const char *next = any_text();
        char *upper = arena_strdup(arena, text);
        for (char *at = upper; *at; at++)
            *at = (char)(*at >= 'a' && *at <= 'z' ? *at - 'a' + 'A' : *at);
        assert_string_equal(skeleton(upper), skeleton(text));
        assert_string_equal(skeleton(unicode_compose(arena, text)), skeleton(text));
        assert_string_equal(skeleton(skeleton(text)), skeleton(text));
        assert_string_equal(skeleton(arena_printf(arena, "%s %s", text, next)),
                            arena_printf(arena, "%s%s", skeleton(text), skeleton(next) + 1));
    }
}

static void add_visible(struct buf *out, const struct line *line)
{
    for (size_t i = 0; i < line->text.length; i++)
        if (line->text.bytes[i] != ' ')
            buf_printf(out, "%c%d", line->text.bytes[i], line->styles.bytes[i]);
}

TEST(wrapping_keeps_each_character_and_its_style)
{
    for (int i = 0; i < TRIES; i++) {
        struct line line = line_new(arena);
        for (int part = 0; part < 3; part++)
            line_add(&line, (enum style)below(STYLE_FAINT), any_text());
        struct buf before = {.arena = arena};
        struct buf after = {.arena = arena};
        const struct lines lines = line_wrap(&line, (size_t)below(60));
        add_visible(&before, &line);
        assert_true(lines.count > 0);
        VEC_EACH (each, &lines) {
            add_visible(&after, each);
            assert_string_equal(unicode_printable(arena, line_text(each)), line_text(each));
            assert_false(str_ends(line_text(each), " "));
        }
        assert_string_equal(buf_text(&after), buf_text(&before));
    }
}

TEST(wrapped_lines_fit_and_are_full)
{
    for (int i = 0; i < TRIES; i++) {
        const size_t width = 12 + (size_t)below(70);
        const struct line line =
            line_of(arena, STYLE_PLAIN, mixture("a |partition |úloha |容量|ジョブ|ー語|す。", 60));
        const struct lines lines = line_wrap(&line, width);
        for (size_t at = 0; at < lines.count; at++) {
            assert_true(line_width(&lines.items[at]) <= width);
            assert_null(str_after(line_text(&lines.items[at]), "。"));
            if (at)
                assert_true(line_width(&lines.items[at - 1]) + 1 + line_width(&lines.items[at]) >
                            width);
        }
    }
}

TEST(a_printed_time_reads_back_in_every_form)
{
    for (int i = 0; i < TRIES; i++) {
        const int64_t seconds = 1 + below((int64_t)1 << below(31));
        const char *clock = units_clock(arena, seconds);
        assert_int_equal(units_parse_clock(clock), seconds);
        assert_int_equal(units_parse_duration(clock), seconds);
        assert_int_equal(sbatch_time(clock), (seconds + MINUTE - 1) / MINUTE * MINUTE);
        assert_int_equal(units_parse_duration(arena_printf(arena, "%" PRId64 " days %" PRId64 "s",
                                                           seconds / DAY, seconds % DAY)),
                         seconds);
        assert_int_equal(
            qsub_time(arena_printf(arena, "%" PRId64 ":%02" PRId64 ":%02" PRId64, seconds / HOUR,
                                   seconds % HOUR / MINUTE, seconds % MINUTE)),
            seconds);
    }
}

TEST(a_printed_size_is_enough_and_within_a_megabyte)
{
    for (int i = 0; i < TRIES; i++) {
        const int64_t bytes = 1 + below((int64_t)1 << below(52));
        const char *option = units_size_option(arena, bytes);
        assert_in_range(units_parse_size(option, 0), bytes, bytes + MIB - 1);
        assert_int_equal(sbatch_memory(option), units_parse_size(option, 0));
        assert_int_equal(units_parse_size(arena_printf(arena, "%" PRId64 ".5 KiB", bytes), 0),
                         bytes * KIB + KIB / 2);
    }
}

TEST(no_text_gives_a_negative_amount)
{
    for (int i = 0; i < 10 * TRIES; i++) {
        const char *text = mixture("0|1|59|999999999|999999999|:|:|-|.| |P|t|gb|w|d|+|\xFF", 7);
        const int64_t amounts[] = {units_parse_count(text),
                                   units_parse_clock(text),
                                   units_parse_duration(text),
                                   units_parse_size(text, MIB),
                                   sbatch_time(text),
                                   sbatch_memory(text),
                                   qsub_time(text),
                                   qsub_size(text)};
        for (size_t at = 0; at < COUNT_OF(amounts); at++)
            assert_true(amounts[at] >= 0 || amounts[at] == UNKNOWN);
    }
}

RUN(T(terms_hold_no_syntax_of_a_query), T(words_depend_on_neither_case_form_nor_neighbours),
    T(wrapping_keeps_each_character_and_its_style), T(wrapped_lines_fit_and_are_full),
    T(a_printed_time_reads_back_in_every_form), T(a_printed_size_is_enough_and_within_a_megabyte),
    T(no_text_gives_a_negative_amount))
