#include "text/message.h"

#include "base/units.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

static const char *count_of(const struct catalog *catalog, const char *source, int64_t count)
{
    return message_text(catalog, SAY(source, NUMBER("count", count)));
}

/* The two largest units. Up to two days it is hours, as limits are usually told. */
static const char *duration_text(const struct catalog *catalog, int64_t seconds)
{
    const char *hours = N_("{count} h");
    const char *minutes = N_("{count} min");
    const char *major = NULL;
    const char *minor = NULL;
    if (seconds >= 2 * DAY) {
        major = message_text(catalog, SAY_COUNT("{count} day", "{count} days", seconds / DAY));
        minor = seconds % DAY >= HOUR ? count_of(catalog, hours, seconds % DAY / HOUR) : NULL;
    } else if (seconds >= HOUR) {
        major = count_of(catalog, hours, seconds / HOUR);
        if (seconds % HOUR >= MINUTE)
            minor = count_of(catalog, minutes, seconds % HOUR / MINUTE);
    } else if (seconds >= MINUTE) {
        major = count_of(catalog, minutes, seconds / MINUTE);
    } else {
        major = count_of(catalog, N_("{count} s"), seconds);
    }
    if (!minor)
        return major;
    /* TRANSLATORS: two parts of a duration, as in "1 h 30 min". */
    return message_text(catalog,
                        SAY("{major} {minor}", TEXT("major", major), TEXT("minor", minor)));
}

static const char *size_text(const struct catalog *catalog, int64_t bytes)
{
    static const char *const units[] = {N_("{number} kB"), N_("{number} MB"), N_("{number} GB"),
                                        N_("{number} TB"), N_("{number} PB")};
    double amount = (double)bytes / (double)KIB;
    size_t unit = 0;
    for (; amount >= (double)KIB && unit + 1 < COUNT_OF(units); unit++)
        amount /= (double)KIB;
    const int64_t tenths = (int64_t)(amount * 10 + 0.5);
    if (amount >= 100 || tenths % 10 == 0)
        return message_text(catalog, SAY(units[unit], NUMBER("number", (tenths + 5) / 10)));
    /* TRANSLATORS: a number with your decimal mark. */
    const struct phrase *number =
        SAY("{whole}.{tenth}", NUMBER("whole", tenths / 10), NUMBER("tenth", tenths % 10));
    return message_text(catalog, SAY(units[unit], PHRASE("number", number)));
}

static const char *time_text(const struct catalog *catalog, int64_t seconds)
{
    const time_t moment = (time_t)seconds;
    struct tm local;
    char text[64] = "?";
    if (localtime_r(&moment, &local))
        strftime(text, sizeof text, "%Y-%m-%d %H:%M", &local);
    return arena_strdup(catalog->arena, text);
}

const char *message_value(const struct catalog *catalog, struct value value)
{
    if (value.kind == VALUE_TEXT)
        return value.text ? value.text : "?";
    if (value.kind == VALUE_PHRASE)
        return message_text(catalog, value.phrase);
    if (value.number < 0)
        return "?";
    if (value.number == UNLIMITED)
        return message_of(catalog, N_("no limit"));
    switch (value.kind) {
    case VALUE_DURATION:
        return duration_text(catalog, value.number);
    case VALUE_SIZE:
        return size_text(catalog, value.number);
    case VALUE_TIME:
        return time_text(catalog, value.number);
    case VALUE_PERCENT:
        return message_text(catalog, SAY("{number}%", NUMBER("number", value.number)));
    default:
        return arena_printf(catalog->arena, "%" PRId64, value.number);
    }
}

static const char *fill(const struct catalog *catalog, const struct phrase *phrase,
                        const char *name)
{
    for (const struct value *value = phrase->values; value && value->name; value++)
        if (str_eq(value->name, name))
            return message_value(catalog, *value);
    if (phrase->plural_source && str_eq(name, "count"))
        return message_value(catalog, NUMBER(name, phrase->count));
    return arena_printf(catalog->arena, "{%s}", name);
}

struct line message_line(const struct catalog *catalog, enum style style,
                         const struct phrase *phrase)
{
    struct line line = line_new(catalog->arena);
    bool in_code = false;
    for (const char *at = catalog_lookup(catalog, phrase); *at;) {
        const enum style now = in_code ? STYLE_CODE : style;
        if (*at == '`') {
            in_code = !in_code;
            at++;
        } else if (*at == '{' && strchr(at, '}')) {
            line_add(&line, now, fill(catalog, phrase, str_until(catalog->arena, at + 1, "}")));
            at = strchr(at, '}') + 1;
        } else {
            const size_t length = 1 + strcspn(at + 1, "`{");
            line_add(&line, now, arena_copy(catalog->arena, at, length));
            at += length;
        }
    }
    return line;
}

const char *message_text(const struct catalog *catalog, const struct phrase *phrase)
{
    const struct line line = message_line(catalog, STYLE_PLAIN, phrase);
    return line_text(&line);
}

const char *message_of(const struct catalog *catalog, const char *source)
{
    return catalog_lookup(catalog, &(const struct phrase){.source = source});
}
