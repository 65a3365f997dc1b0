#include "read/log.h"
#include "read/submission.h"
#include "support/unit.h"

#define BYTES(text) text, sizeof(text) - 1

static struct log_lines whole(const char *bytes, size_t length)
{
    return log_read(arena, &(struct log_bytes){bytes, length, NULL, 0});
}

TEST(lines_are_cleaned_and_keep_their_numbers)
{
    static const struct {
        const char *bytes;
        size_t length;
        int64_t number;
        const char *last;
    } cases[] = {
        {BYTES("a\r\n\r\nb\r\n"), 3, "b"},
        {BYTES("\x1b[1;31mError:\x1b(B\x1b[m x\x1b]0;title\a\x1b["), 1, "Error: x"},
        {BYTES("1%\r2%\r3%\r\nKilled"), 2, "Killed"},
        {BYTES("\r 1%|  | 1/9 [00:01<00:08, 1it/s]\r 9%|# | 2/9 [00:02<00:07, 1it/s]Killed\n"), 1,
         "Killed"},
        {BYTES("\0\0\0\0\0sparse\n"), 1, "sparse"},
        {BYTES("実験\nno se encontr\xf3 la orden\n"), 2, "no se encontró la orden"},
        {BYTES("\x83\x47\x83\x89\x81\x5b\n"), 1, "エラー"},
        {BYTES("\xff\xfe"
               "a\0\n\0\xe9\0\n\0"),
         2, "é"},
        {BYTES("\0a\0\n\0b"), 2, "b"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct log_lines lines = whole(cases[i].bytes, cases[i].length);
        assert_string_equal(lines.items[lines.count - 1].text, cases[i].last);
        assert_int_equal(lines.items[lines.count - 1].number, cases[i].number);
    }
    assert_int_equal(whole("", 0).count, 0);
}

TEST(lines_cut_by_the_gap_are_dropped_and_later_ones_have_no_number)
{
    const struct log_lines lines =
        log_read(arena, &(struct log_bytes){BYTES("first\nKilled"), BYTES("Killed\nlast\n")});
    assert_int_equal(lines.count, 2);
    assert_string_equal(lines.items[1].text, "last");
    assert_true(lines.items[0].number == 1 && lines.items[1].number == 0);
}

TEST(options_come_from_the_command_line_and_the_directives)
{
    struct submission line =
        submission_read(arena, "/bin/sbatch -H -o a --requeue --mem 1G -ob j.sh");
    assert_true(str_eq(line.script, "j.sh") && !line.has_arguments);
    assert_string_equal(submission_value(&line.options, "output", 'o'), "b");
    assert_null(submission_value(&line.options, "mem-per-cpu", 0));
    const struct strings rest = submission_without(arena, &line.options, "output", 'o');
    assert_string_equal(strings_join(arena, &rest, " "), "-H --requeue --mem 1G");
    assert_true(submission_read(arena, "sbatch -J my job j.sh").has_arguments);
    assert_null(submission_read(arena, "sbatch --wrap=sleep 1").script);
    assert_false(submission_read(arena, "srun --pty bash").is_sbatch);

    const struct log_lines script =
        whole(BYTES("#!/bin/sh\n\n#SBATCH --output=\"%j.log\" # -o no\nls\n#SBATCH -o late\n"));
    const struct strings directives = submission_directives(arena, &script);
    assert_string_equal(submission_value(&directives, "output", 'o'), "%j.log");

    const struct log_lines spaced = whole(BYTES("#!/bin/sh\n#SBATCH --out 'run #1.log' -H\n"));
    const struct strings options = submission_directives(arena, &spaced);
    assert_string_equal(strings_join(arena, &options, "|"), "--output=run #1.log|--hold");
}

RUN(T(lines_are_cleaned_and_keep_their_numbers),
    T(lines_cut_by_the_gap_are_dropped_and_later_ones_have_no_number),
    T(options_come_from_the_command_line_and_the_directives))
