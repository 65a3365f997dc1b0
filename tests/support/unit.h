/* What every unit test shares. */
#ifndef HPCHELP_TESTS_UNIT_H
#define HPCHELP_TESTS_UNIT_H

#include "diagnose/diagnosis.h"
#include "text/catalog.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

/* Released when the program ends. */
extern struct arena *const arena;

#define TEST(name) static void name(void **state __attribute__((unused)))
/* RUN(T(one), T(two)) is the whole of main. */
#define T(name) cmocka_unit_test(name)
#define RUN(...)                                          \
    int main(void)                                        \
    {                                                     \
        const struct CMUnitTest tests[] = {__VA_ARGS__};  \
        return cmocka_run_group_tests(tests, NULL, NULL); \
    }

#define assert_holds(text, part) unit_assert_holds(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) unit_assert_holds(text, part, false, __FILE__, __LINE__)
void unit_assert_holds(const char *text, const char *part, bool wanted, const char *file, int line);

/* The built catalogue of a language. */
struct catalog unit_catalog(const char *lang);
/* The output in tests/captures/NAME, without its "$ command" and "[exit N]" lines. */
const char *unit_capture(const char *name);
/* Alice's, with no fact in it. */
struct snapshot *unit_snapshot(void);
/* Marks a source as fetched. */
struct fetch *unit_fetched(struct snapshot *snapshot, enum source source, const char *key);
/* A finding's sentences in English. */
const char *unit_message(const struct finding *finding);

#endif
