#include "text/plural.h"

#include "base/str.h"

#include <string.h>

enum operator{ OR, AND, EQUAL, UNEQUAL, AT_MOST, AT_LEAST, LESS, GREATER, REMAINDER };
enum { MAX_DEPTH = 32 };

static const struct {
    const char *symbol;
    int precedence;
} operators[] = {
    [OR] = {"||", 1},      [AND] = {"&&", 2},     [EQUAL] = {"==", 3},
    [UNEQUAL] = {"!=", 3}, [AT_MOST] = {"<=", 4}, [AT_LEAST] = {">=", 4},
    [LESS] = {"<", 4},     [GREATER] = {">", 4},  [REMAINDER] = {"%", 5},
};

struct parser {
    const char *at;
    int64_t n;
    int depth;
    bool failed;
};

static int64_t conditional(struct parser *parser);

static bool take(struct parser *parser, const char *symbol)
{
    const char *rest = str_after(parser->at + strspn(parser->at, " "), symbol);
    if (rest)
        parser->at = rest;
    return rest != NULL;
}

static int64_t operand(struct parser *parser)
{
    int64_t value = 0;
    if (take(parser, "n"))
        return parser->n;
    if (take(parser, "(")) {
        value = conditional(parser);
        parser->failed |= !take(parser, ")");
    } else {
        parser->at += strspn(parser->at, " ");
        parser->failed |= !str_scan_number(&parser->at, &value);
    }
    return value;
}

static int64_t apply(enum operator op, int64_t a, int64_t b)
{
    const int64_t results[] = {
        [OR] = a || b,      [AND] = a && b,      [EQUAL] = a == b,
        [UNEQUAL] = a != b, [AT_MOST] = a <= b,  [AT_LEAST] = a >= b,
        [LESS] = (a < b),   [GREATER] = (a > b), [REMAINDER] = b ? a % b : 0,
    };
    return results[op];
}

static int64_t binary(struct parser *parser, int lowest)
{
    int64_t value = operand(parser);
    for (size_t op = 0; op < COUNT_OF(operators) && !parser->failed;) {
        if (operators[op].precedence >= lowest && take(parser, operators[op].symbol)) {
            value = apply((enum operator)op, value, binary(parser, operators[op].precedence + 1));
            op = 0;
        } else {
            op++;
        }
    }
    return value;
}

static int64_t conditional(struct parser *parser)
{
    parser->failed |= ++parser->depth > MAX_DEPTH;
    int64_t value = parser->failed ? 0 : binary(parser, 1);
    if (!parser->failed && take(parser, "?")) {
        const int64_t if_true = conditional(parser);
        parser->failed |= !take(parser, ":");
        const int64_t if_false = conditional(parser);
        value = value ? if_true : if_false;
    }
    parser->depth--;
    return value;
}

int64_t plural_form(const char *expression, int64_t n)
{
    struct parser parser = {.at = expression, .n = n};
    const int64_t form = conditional(&parser);
    return parser.failed ? 0 : form;
}
