#include "base/units.h"

#include "base/str.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum { MAX_CLOCK_FIELD = 1000000000 };

static const struct {
    const char *name;
    int64_t seconds;
} time_units[] = {
    {"s", 1},        {"sec", 1},         {"second", 1},       {"seconds", 1}, {"m", MINUTE},
    {"min", MINUTE}, {"minute", MINUTE}, {"minutes", MINUTE}, {"h", HOUR},    {"hr", HOUR},
    {"hour", HOUR},  {"hours", HOUR},    {"d", DAY},          {"day", DAY},   {"days", DAY},
    {"w", 7 * DAY},  {"week", 7 * DAY},  {"weeks", 7 * DAY},
};

static bool is_unlimited(const char *text)
{
    return strcasecmp(text, "unlimited") == 0 || strcasecmp(text, "infinite") == 0;
}

int64_t units_multiply(int64_t a, int64_t b)
{
    int64_t product = 0;
    if (a < 0 || b < 0)
        return UNKNOWN;
    return __builtin_mul_overflow(a, b, &product) ? UNLIMITED : product;
}

int64_t units_parse_count(const char *text)
{
    int64_t count = UNKNOWN;
    if (text && !str_to_number(text, &count) && is_unlimited(text))
        return UNLIMITED;
    return count;
}

static bool scan_field(const char **cursor, int64_t *value)
{
    return str_scan_number(cursor, value) && *value < MAX_CLOCK_FIELD;
}

int64_t units_parse_clock(const char *text)
{
    if (!text)
        return UNKNOWN;
    if (is_unlimited(text))
        return UNLIMITED;
    int64_t days = 0;
    const bool has_days = strchr(text, '-') != NULL;
    if (has_days && (!scan_field(&text, &days) || *text++ != '-'))
        return UNKNOWN;
    int64_t fields[3] = {0};
    size_t count = 0;
    do {
        if (count == COUNT_OF(fields) || !scan_field(&text, &fields[count++]))
            return UNKNOWN;
    } while (*text == ':' && *++text);
    if (*text == '.' && count > 1)
        text += 1 + strspn(text + 1, "0123456789");
    if (*text || text[-1] == ':')
        return UNKNOWN;
    if (has_days || count == 3)
        return days * DAY + fields[0] * HOUR + fields[1] * MINUTE + fields[2];
    return fields[0] * MINUTE + fields[1];
}

static int64_t scan_time_unit(const char **cursor)
{
    size_t length = 0;
    while (isalpha((unsigned char)(*cursor)[length]))
        length++;
    for (size_t i = 0; i < COUNT_OF(time_units); i++) {
        const char *name = time_units[i].name;
        if (strlen(name) == length && strncasecmp(*cursor, name, length) == 0) {
            *cursor += length;
            return time_units[i].seconds;
        }
    }
    return UNKNOWN;
}

int64_t units_parse_duration(const char *text)
{
    if (str_empty(text))
        return UNKNOWN;
    if (is_unlimited(text) || strchr(text, '-') || strchr(text, ':') != strrchr(text, ':'))
        return units_parse_clock(text);
    int64_t total = 0;
    while (*text) {
        int64_t count = 0;
        if (!scan_field(&text, &count))
            return UNKNOWN;
        text += strspn(text, " ");
        const int64_t unit = scan_time_unit(&text);
        if (unit == UNKNOWN || __builtin_add_overflow(total, count * unit, &total))
            return UNKNOWN;
        text += strspn(text, " ");
    }
    return total;
}

int64_t units_parse_size(const char *text, int64_t unit)
{
    static const char prefixes[] = "KMGTP";
    int64_t whole = 0;
    if (!text || !str_scan_number(&text, &whole))
        return text && is_unlimited(text) ? UNLIMITED : UNKNOWN;
    double fraction = 0;
    if (*text == '.') {
        double place = 1;
        while (isdigit((unsigned char)*++text))
            fraction += (*text - '0') / (place *= 10);
    }
    text += strspn(text, " ");
    const char *prefix = *text ? strchr(prefixes, toupper((unsigned char)*text)) : NULL;
    if (prefix) {
        unit = KIB << (10 * (prefix - prefixes));
        text++;
    } else if (strcasecmp(text, "B") == 0) {
        unit = 1;
    }
    if (unit == 0 || (*text && strcasecmp(text, "B") != 0 && strcasecmp(text, "iB") != 0))
        return UNKNOWN;
    const int64_t bytes = units_multiply(whole, unit);
    return bytes > UNLIMITED - unit ? UNKNOWN : bytes + (int64_t)(fraction * (double)unit);
}

const char *units_clock(struct arena *arena, int64_t seconds)
{
    const char *days = seconds >= DAY ? arena_printf(arena, "%" PRId64 "-", seconds / DAY) : "";
    return arena_printf(arena, "%s%02" PRId64 ":%02" PRId64 ":%02" PRId64, days,
                        seconds % DAY / HOUR, seconds % HOUR / MINUTE, seconds % MINUTE);
}

const char *units_size_option(struct arena *arena, int64_t bytes)
{
    if (bytes % GIB == 0)
        return arena_printf(arena, "%" PRId64 "G", bytes / GIB);
    return arena_printf(arena, "%" PRId64 "M", bytes / MIB + (bytes % MIB != 0));
}
