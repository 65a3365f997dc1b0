#include "model/pattern.h"

#include "base/buf.h"

#include <ctype.h>
#include <string.h>

/* Its patterns are those of failures in general. */
static const char general_answer[] = "job-failed";

const char *const pattern_role_names[] = {
    [ROLE_AFTER] = "after",
    [ROLE_IGNORE] = "ignore",
    [ROLE_HARMLESS] = "harmless",
    [ROLE_SOFTEN] = "soften",
    [ROLE_HINT] = "hint",
    [ROLE_WARNING] = "warning",
    [ROLE_CLOSING] = "closing",
    [ROLE_OPENING] = "opening",
    [ROLE_FAILURE] = "failure",
    [ROLE_CANCELLED] = "cancelled",
    [ROLE_EFFECT] = "effect",
    [ROLE_ERROR] = "error",
    [ROLE_CAUSE] = "cause",
    [ROLE_NODE_FAILURE] = "node-failure",
    [ROLE_PREEMPTED] = "preempted",
    [ROLE_TIME_LIMIT] = "time-limit",
    [ROLE_MEMORY_KILL] = "memory-kill",
    NULL,
};

bool pattern_parse(const char *line, struct pattern *pattern)
{
    for (enum role role = 0; pattern_role_names[role]; role++) {
        const char *rest = str_after(line, pattern_role_names[role]);
        if (rest && (!*rest || *rest == ' ' || *rest == '\t')) {
            pattern->role = role;
            pattern->text = rest + strspn(rest, " \t");
            return true;
        }
    }
    return false;
}

static const char *regex_of(struct arena *arena, const char *error)
{
    static const char gap[] = " ... ";
    struct buf regex = {.arena = arena};
    while (*error) {
        if (str_after(error, gap)) {
            buf_puts(&regex, ".*");
            error += strlen(gap);
            continue;
        }
        if (ispunct((unsigned char)*error))
            buf_putc(&regex, '\\');
        buf_putc(&regex, *error++);
    }
    return buf_text(&regex);
}

static void add_entry(struct arena *arena, const struct entry *entry, const char *answer,
                      struct patterns *patterns)
{
    struct pattern pattern = {.answer = answer, .layer = entry->layer};
    bool is_known = false;
    VEC_EACH (line, &entry->patterns) {
        is_known = pattern_parse(*line, &pattern) && (is_known || pattern.role != ROLE_AFTER);
        if (is_known)
            *VEC_ADD(arena, patterns) = pattern;
    }
    /* Not all `errors` are failures. The core has patterns for those that are; a site may not. */
    pattern.role = entry->layer == LAYER_SITE && entry->error_priority != ERRORS_LOW ? ROLE_WARNING
                                                                                     : ROLE_HINT;
    pattern.is_literal = true;
    VEC_EACH (error, &entry->errors) {
        pattern.text = regex_of(arena, *error);
        if (answer && entry->error_priority != ERRORS_LOW)
            *VEC_ADD(arena, patterns) = pattern;
    }
}

struct patterns patterns_of(struct arena *arena, const struct library *library)
{
    struct strings unnamed = {0};
    strings_add(arena, &unnamed, general_answer);
    VEC_EACH (entry, &library->entries)
        if (entry->mode == MODE_HIDE)
            strings_add(arena, &unnamed, entry->id);
    struct patterns patterns = {0};
    VEC_EACH (entry, &library->entries)
        add_entry(arena, entry, strings_has(&unnamed, entry->id) ? NULL : entry->id, &patterns);
    return patterns;
}
