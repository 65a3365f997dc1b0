#include "base/units.h"
#include "support/unit.h"

struct vector {
    const char *text;
    int64_t value;
};

static void check(int64_t (*parse)(const char *), const struct vector *vectors, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (parse(vectors[i].text) != vectors[i].value)
            fail_msg("'%s' gave %lld", vectors[i].text, (long long)parse(vectors[i].text));
}

TEST(clocks_are_read_as_slurm_reads_them)
{
    static const struct vector vectors[] = {
        {"30", 30 * MINUTE},
        {"48:00", 48 * MINUTE},
        {"2:00:00", 2 * HOUR},
        {"1-12", 36 * HOUR},
        {"1-00:30", DAY + 1800},
        {"2-00:00:01", 2 * DAY + 1},
        {"00:01.125", 1},
        {"UNLIMITED", UNLIMITED},
        {"infinite", UNLIMITED},
        {"", UNKNOWN},
        {"2h", UNKNOWN},
        {"1.5", UNKNOWN},
        {"1:2:3:4", UNKNOWN},
        {"5:", UNKNOWN},
        {"-5", UNKNOWN},
        {"INVALID", UNKNOWN},
        {"99999999999999-0", UNKNOWN},
    };
    check(units_parse_clock, vectors, COUNT_OF(vectors));
}

TEST(durations_need_a_unit)
{
    static const struct vector vectors[] = {
        {"24 h", DAY},      {"2 days", 2 * DAY},     {"1d 12h", 36 * HOUR}, {"90min", 90 * MINUTE},
        {"24:00:00", DAY},  {"2-00:00:00", 2 * DAY}, {"24", UNKNOWN},       {"48:00", UNKNOWN},
        {"1.5 h", UNKNOWN}, {"3 moons", UNKNOWN},
    };
    check(units_parse_duration, vectors, COUNT_OF(vectors));
}

static int64_t size_with_unit(const char *text)
{
    return units_parse_size(text, 0);
}

TEST(sizes)
{
    static const struct vector vectors[] = {
        {"4G", 4 * GIB}, {"128 GB", 128 * GIB}, {"1.5TiB", 1536 * GIB}, {"3.50M", 3584 * KIB},
        {"16", UNKNOWN}, {"16?", UNKNOWN},      {"1,5 GB", UNKNOWN},    {"999999999999P", UNKNOWN},
    };
    check(size_with_unit, vectors, COUNT_OF(vectors));
    assert_int_equal(units_parse_size("16", MIB), 16 * MIB);
}

TEST(options_round_up_and_products_stop)
{
    assert_string_equal(units_clock(arena, DAY + 90), "1-00:01:30");
    assert_string_equal(units_size_option(arena, 2 * GIB), "2G");
    assert_string_equal(units_size_option(arena, GIB + 1), "1025M");
    assert_true(units_multiply(UNLIMITED, 2) == UNLIMITED);
    assert_true(units_multiply(UNKNOWN, 2) == UNKNOWN);
}

RUN(T(clocks_are_read_as_slurm_reads_them), T(durations_need_a_unit), T(sizes),
    T(options_round_up_and_products_stop))
