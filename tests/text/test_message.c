#include "support/unit.h"
#include "text/message.h"
#include "text/plural.h"

TEST(plural_rules)
{
    const char *polish = "n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;";
    static const int64_t forms[][2] = {{1, 0}, {2, 1}, {5, 2}, {12, 2}, {22, 1}, {0, 2}};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_int_equal(plural_form(polish, forms[i][0]), forms[i][1]);
    assert_int_equal(plural_form("(n != ", 5), 0);
    assert_int_equal(plural_form("n % 0", 5), 0);
}

TEST(slovak_has_three_forms)
{
    const struct catalog slovak = unit_catalog("sk");
    static const char *const expected[] = {[1] = "1 deň", [3] = "3 dni", [5] = "5 dní"};
    for (int64_t n = 1; n <= 5; n += 2)
        assert_string_equal(message_text(&slovak, SAY_COUNT("{count} day", "{count} days", n)),
                            expected[n]);
}

TEST(amounts_read_as_people_say_them)
{
    const struct catalog english = unit_catalog("en");
    const struct {
        struct value value;
        const char *text;
    } vectors[] = {
        {DURATION("", 45), "45 s"},
        {DURATION("", 90 * MINUTE), "1 h 30 min"},
        {DURATION("", DAY), "24 h"},
        {DURATION("", 2 * DAY + 3 * HOUR), "2 days 3 h"},
        {DURATION("", UNLIMITED), "no limit"},
        {SIZE("", 1536 * MIB), "1.5 GB"},
        {SIZE("", 128 * GIB), "128 GB"},
        {SIZE("", UNKNOWN), "?"},
    };
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        assert_string_equal(message_value(&english, vectors[i].value), vectors[i].text);
    const struct catalog french = unit_catalog("fr");
    assert_string_equal(message_value(&french, SIZE("", 1536 * MIB)), "1,5 Go");
}

TEST(a_value_is_never_markup)
{
    const struct catalog english = unit_catalog("en");
    assert_string_equal(
        message_text(&english, SAY("`{a}` {b}", TEXT("a", "`{b}`"), NUMBER("b", 7))), "`{b}` 7");
}

RUN(T(plural_rules), T(slovak_has_three_forms), T(amounts_read_as_people_say_them),
    T(a_value_is_never_markup))
