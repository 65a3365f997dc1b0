/* The words of a #PBS line. Whatever OpenPBS or Torque takes is accepted. */
#include "read/sbatch.h"

#include <ctype.h>
#include <string.h>

static const char flags[] = "fhInVxXz";
static const char letters_with_value[] = "aAbcCdDeFjJklLmMNopPqrRStTuvwW";

static const struct {
    char letter;
    const char *name;
    const char *choices;
} options[] = {
    {'A', "account", NULL},   {'d', "chdir", NULL},
    {'e', "error", NULL},     {'J', "array", "[0-9]*-[0-9]*"},
    {'j', "join", "oe eo n"}, {'m', "mail-type", "[abefjnp] [abefjnp][abefjnp]* [abe],[abe]*"},
    {'M', "mail-user", NULL}, {'N', "job-name", NULL},
    {'o', "output", NULL},    {'q', "partition", NULL},
    {'S', "shell", NULL},     {'t', "array", NULL},
    {'v', "export", NULL},    {'w', "chdir", NULL},
};

int64_t qsub_time(const char *value)
{
    static const int64_t factors[] = {1, 60, 60, 24}; /* Torque also takes days */
    int64_t fields[COUNT_OF(factors)];
    size_t count = 0;
    for (bool more = value != NULL; more; value += more) {
        if (count == COUNT_OF(fields) || !str_scan_number(&value, &fields[count]) ||
            fields[count++] > INT32_MAX)
            return UNKNOWN;
        more = *value == ':';
    }
    if (!value || (*value && !script_matches(".[0-9]*", value)))
        return UNKNOWN;
    int64_t seconds = 0;
    int64_t unit = 1;
    for (size_t i = 0; i < count; i++) {
        unit *= factors[i];
        seconds += fields[count - 1 - i] * unit;
    }
    return seconds;
}

int64_t qsub_size(const char *value)
{
    static const char units[] = "kmgtp";
    int64_t size = 0;
    if (!value || !str_scan_number(&value, &size))
        return UNKNOWN;
    const char *unit = *value ? strchr(units, tolower((unsigned char)*value)) : NULL;
    for (const char *at = units; unit && at <= unit; at++)
        size = units_multiply(size, KIB);
    value += unit != NULL;
    if (*value && !script_matches("[bBwW]", value))
        return UNKNOWN;
    return script_matches("[wW]", value) ? units_multiply(size, sizeof(int64_t)) : size;
}

static bool resource_accepts(const char *name, const char *value)
{
    if (str_eq(name, "time"))
        return qsub_time(value) != UNKNOWN;
    if (script_matches("mem vmem pmem pvmem select.mem", name))
        return qsub_size(value) != UNKNOWN;
    if (script_matches("ncpus ngpus select.ncpus select.ngpus select.mpiprocs select.ompthreads",
                       name))
        return sbatch_count(value) != UNKNOWN;
    return true;
}

/* Adds the name=value that makes up `length` bytes at `from` of the word. */
static void add_resource(struct arena *arena, struct job_script *script,
                         const struct script_word *word, size_t from, size_t length,
                         const char *prefix)
{
    struct script_word item = {.plain = arena_copy(arena, word->plain + from, length),
                               .span = word->span};
    const char *line = script_text(script, word->span.line);
    const size_t name_length = strcspn(item.plain, "=");
    const char *place =
        from < word->span.end - word->span.start
            ? strstr(line + word->span.start + from, arena_copy(arena, item.plain, name_length))
            : NULL;
    if (place) {
        item.span.start = (size_t)(place - line);
        item.span.end = item.span.start + length;
        item.span.end +=
            item.plain[name_length] && script_matches("[\"']*", place + name_length + 1) ? 2 : 0;
        item.span.end = item.span.end < word->span.end ? item.span.end : word->span.end;
        item.span.start = item.span.start < item.span.end ? item.span.start : word->span.start;
    }
    struct directive *directive = directive_add(arena, script, DIALECT_PBS, &item, name_length);
    directive->name = !*prefix && str_eq(directive->written, "walltime")
                          ? "time"
                          : arena_printf(arena, "%s%s", prefix, directive->written);
    if (item.plain[name_length])
        directive_take_value(directive, &item, name_length + 1);
    if (!*prefix &&
        script_matches("time wall_time wall-time memory cpus ncpu", directive->written)) {
        directive->name = NULL;
        directive_refuse(directive, FAULT_UNKNOWN);
    } else if (!resource_accepts(directive->name, directive->value)) {
        directive_refuse(directive, str_empty(directive->value) ? FAULT_NO_VALUE : FAULT_BAD_VALUE);
    }
}

static void read_resources(struct arena *arena, struct job_script *script,
                           const struct script_word *word, size_t from)
{
    const char *list = word->plain;
    for (size_t at = from; list[at]; at += strspn(list + at, ", ")) {
        const size_t end = at + strcspn(list + at, ",");
        add_resource(arena, script, word, at, end - at, "");
        const bool has_chunks = str_after(list + at, "select=");
        for (at += strlen("select="); has_chunks && at < end; at++) {
            const size_t length = strcspn(list + at, ":+,");
            if (memchr(list + at, '=', length))
                add_resource(arena, script, word, at, length, "select.");
            at += length;
        }
        at = end;
    }
}

static void name_option(struct directive *directive, char letter)
{
    directive->name = directive->written;
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (options[i].letter != letter)
            continue;
        directive->name = options[i].name;
        if (directive->value && options[i].choices &&
            !script_matches(options[i].choices, directive->value))
            directive_refuse(directive, FAULT_BAD_VALUE);
    }
}

void qsub_read_line(struct arena *arena, struct job_script *script,
                    const struct option_words *words)
{
    for (size_t at = 0; at < words->count; at++) {
        const struct script_word *word = &words->items[at];
        if (*word->plain != '-' || !word->plain[1]) {
            at = directive_add_stray(arena, script, DIALECT_PBS, words, at);
            continue;
        }
        const size_t place = 1 + strspn(word->plain + 1, flags);
        const char letter = word->plain[place];
        const bool takes_value = letter && strchr(letters_with_value, letter);
        const bool is_joined = takes_value && word->plain[place + 1];
        const struct script_word *value = is_joined                         ? word
                                          : letter && at + 1 < words->count ? word + 1
                                                                            : NULL;
        if (value && !is_joined && !takes_value && *value->plain == '-')
            value = NULL;
        at += value && !is_joined;
        if (letter == 'l' && value) {
            read_resources(arena, script, value, is_joined ? place + 1 : 0);
            continue;
        }
        struct directive *directive = directive_add(
            arena, script, DIALECT_PBS, word, takes_value ? place + 1 : strcspn(word->plain, "="));
        if (value)
            directive_take_value(directive, value, is_joined ? place + 1 : 0);
        if (letter && (!takes_value || !value))
            directive_refuse(directive, takes_value ? FAULT_NO_VALUE : FAULT_UNKNOWN);
        else
            name_option(directive, letter);
    }
}
