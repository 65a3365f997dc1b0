#include "read/matcher.h"

#include "read/regex_keys.h"

#include <string.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum { BUCKETS = 1 << 14, MATCH_LIMIT = 50000, HEAP_LIMIT_KIB = 1024, MAX_OVERRUNS = 100 };

struct rule {
    pcre2_code *code;
    size_t tried_on; /* the line, counted from 1 */
    size_t overruns;
    bool is_broken;
    bool has_matched;
};

struct key {
    const char *text;
    size_t length;
    size_t rule;
    const struct key *next;
};

struct matcher {
    struct arena *arena;
    const struct patterns *patterns;
    struct rule *rules;
    const struct key *buckets[BUCKETS];
    struct match *found;
    size_t found_count;
    size_t line_count;
    pcre2_compile_context *compiling;
    pcre2_match_context *limits;
    pcre2_match_data *data;
};

static void *allocate(size_t size, void *arena)
{
    return arena_alloc(arena, size);
}

static void keep(void *memory, void *arena)
{
    (void)memory;
    (void)arena;
}

/* Of the first KEY_MIN_BYTES, whatever their case. */
static size_t bucket_of(const char *text)
{
    uint32_t start = 0;
    memcpy(&start, text, KEY_MIN_BYTES);
    return ((start | 0x20202020U) * 2654435761U >> 16) % BUCKETS;
}

static void add_key(struct matcher *matcher, const char *text, size_t rule)
{
    const struct key **bucket = &matcher->buckets[bucket_of(text)];
    struct key *key = arena_alloc(matcher->arena, sizeof *key);
    *key = (struct key){text, strlen(text), rule, *bucket};
    *bucket = key;
}

struct matcher *matcher_new(struct arena *arena, const struct patterns *patterns)
{
    struct matcher *matcher = arena_alloc(arena, sizeof *matcher);
    pcre2_general_context *memory = pcre2_general_context_create(allocate, keep, arena);
    matcher->arena = arena;
    matcher->patterns = patterns;
    matcher->rules = arena_array(arena, patterns->count + 1, sizeof *matcher->rules);
    matcher->found = arena_array(arena, patterns->count + 1, sizeof *matcher->found);
    matcher->compiling = pcre2_compile_context_create(memory);
    matcher->limits = pcre2_match_context_create(memory);
    matcher->data = pcre2_match_data_create(1, memory);
    pcre2_set_match_limit(matcher->limits, MATCH_LIMIT);
    pcre2_set_heap_limit(matcher->limits, HEAP_LIMIT_KIB);
    for (size_t i = 0; i < patterns->count; i++) {
        const struct strings keys = regex_keys(arena, patterns->items[i].text);
        VEC_EACH (key, &keys)
            add_key(matcher, *key, i);
    }
    return matcher;
}

/* The length of the match, or 0. */
static size_t run_regex(struct matcher *matcher, struct rule *rule, const char *regex,
                        const char *line)
{
    if (!rule->code && !rule->is_broken) {
        int error = 0;
        PCRE2_SIZE offset = 0;
        rule->code = pcre2_compile((PCRE2_SPTR)regex, PCRE2_ZERO_TERMINATED, PCRE2_UTF, &error,
                                   &offset, matcher->compiling);
    }
    rule->is_broken = !rule->code || rule->overruns >= MAX_OVERRUNS;
    if (rule->is_broken)
        return 0;
    const int result = pcre2_match(rule->code, (PCRE2_SPTR)line, PCRE2_ZERO_TERMINATED, 0, 0,
                                   matcher->data, matcher->limits);
    rule->overruns += result == PCRE2_ERROR_MATCHLIMIT || result == PCRE2_ERROR_HEAPLIMIT;
    const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(matcher->data);
    return result >= 0 && ends[1] > ends[0] ? ends[1] - ends[0] : 0;
}

static void try_rule(struct matcher *matcher, size_t index, const char *line)
{
    const struct pattern *pattern = &matcher->patterns->items[index];
    struct rule *rule = &matcher->rules[index];
    if (rule->tried_on == matcher->line_count || (pattern->role == ROLE_AFTER && rule->has_matched))
        return;
    rule->tried_on = matcher->line_count;
    const size_t length = run_regex(matcher, rule, pattern->text, line);
    rule->has_matched = length > 0;
    if (length && pattern->role != ROLE_AFTER)
        matcher->found[matcher->found_count++] = (struct match){pattern, length, false};
}

/* After the whole line was seen, because the line itself may meet a condition. */
static size_t drop_unmet(struct matcher *matcher)
{
    size_t kept = 0;
    for (size_t i = 0; i < matcher->found_count; i++) {
        struct match match = matcher->found[i];
        const size_t next = (size_t)(match.pattern - matcher->patterns->items) + 1;
        match.has_condition =
            next < matcher->patterns->count && match.pattern[1].role == ROLE_AFTER;
        if (!match.has_condition || matcher->rules[next].has_matched)
            matcher->found[kept++] = match;
    }
    return kept;
}

struct matches_in_line matcher_run(struct matcher *matcher, const char *line)
{
    const size_t length = strlen(line);
    matcher->line_count++;
    matcher->found_count = 0;
    for (size_t at = 0; at + KEY_MIN_BYTES <= length; at++)
        for (const struct key *key = matcher->buckets[bucket_of(line + at)]; key; key = key->next)
            if (key->length <= length - at && strncasecmp(line + at, key->text, key->length) == 0)
                try_rule(matcher, key->rule, line);
    return (struct matches_in_line){matcher->found, drop_unmet(matcher)};
}

const char *matcher_problem(struct arena *arena, const char *regex)
{
    int error = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)regex, PCRE2_ZERO_TERMINATED, PCRE2_UTF, &error, &offset, NULL);
    if (!code) {
        PCRE2_UCHAR message[256];
        pcre2_get_error_message(error, message, sizeof message);
        return arena_printf(arena, "%s, at byte %zu", (const char *)message, (size_t)offset);
    }
    pcre2_code_free(code);
    if (!regex_keys(arena, regex).count)
        return arena_printf(arena,
                            "each alternative needs %d plain characters in a row, outside "
                            "optional parts, and neither \\Q nor (?x)",
                            KEY_MIN_BYTES);
    return NULL;
}
