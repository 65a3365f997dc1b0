#include "read/log_clues.h"

#include "base/buf.h"
#include "base/str.h"
#include "read/matcher.h"

#include <string.h>

enum {
    NEARBY_LINES = 10,     /* how far a closing line looks back */
    TRACEBACK_LINES = 400, /* how far an opening line looks ahead */
    IGNORED_LINES = 30,    /* the longest traceback of an ignored exception */
    MAX_REPEATS = 8,
};

struct repeats {
    size_t count;
    struct buf latest; /* the text of the last, once there are too many to keep */
};

struct scan {
    struct arena *arena;
    const struct patterns *patterns;
    struct matcher *matcher;
    struct repeats *repeats; /* by pattern */
    struct log_clues clues;
    size_t room; /* in `clues`, which also shrinks */
    size_t position;
    size_t ignored_from; /* the position of an open "Exception ignored in", or 0 */
};

static enum log_sign sign_of(enum role role)
{
    static const enum log_sign signs[] = {
        [ROLE_HINT] = SIGN_HINT,
        [ROLE_WARNING] = SIGN_HINT,
        [ROLE_CLOSING] = SIGN_ERROR,
        [ROLE_OPENING] = SIGN_ERROR,
        [ROLE_FAILURE] = SIGN_ERROR,
        [ROLE_CANCELLED] = SIGN_CANCELLATION,
        [ROLE_EFFECT] = SIGN_ERROR,
        [ROLE_ERROR] = SIGN_ERROR,
        [ROLE_CAUSE] = SIGN_ERROR,
        [ROLE_NODE_FAILURE] = SIGN_NODE_FAILURE,
        [ROLE_PREEMPTED] = SIGN_PREEMPTION,
        [ROLE_TIME_LIMIT] = SIGN_TIME_LIMIT,
        [ROLE_MEMORY_KILL] = SIGN_MEMORY_KILL,
    };
    return signs[role];
}

/* The stronger role; then the site's, the one with a condition, and the longer match. */
static bool is_better(const struct match *a, const struct match *b)
{
    if (!b || a->pattern->role != b->pattern->role)
        return !b || a->pattern->role > b->pattern->role;
    if (a->pattern->layer != b->pattern->layer)
        return a->pattern->layer == LAYER_SITE;
    return a->has_condition != b->has_condition ? a->has_condition : a->length > b->length;
}

/* The patterns that fit one line, by what they contribute. Each may be NULL. */
struct reading {
    const struct match *excuse;  /* ignore or harmless */
    const struct match *general; /* says that something failed */
    const struct match *named;   /* says what */
    bool is_softened;
};

static struct reading read_matches(const struct matches_in_line *matches)
{
    struct reading reading = {0};
    VEC_EACH (match, matches) {
        const enum role role = match->pattern->role;
        const struct match **slot = role < ROLE_SOFTEN       ? &reading.excuse
                                    : match->pattern->answer ? &reading.named
                                                             : &reading.general;
        if (role == ROLE_SOFTEN)
            reading.is_softened = true;
        else if (is_better(match, *slot))
            *slot = match;
    }
    return reading;
}

/* A clue without a pattern if the line means nothing. */
static struct log_clue classify(const struct reading *reading)
{
    const struct match *best = reading->excuse  ? reading->excuse
                               : reading->named ? reading->named
                                                : reading->general;
    if (!best || best->pattern->role == ROLE_IGNORE)
        return (struct log_clue){0};
    struct log_clue clue = {
        .role = best->pattern->role, .pattern = best->pattern, .answer = best->pattern->answer};
    if (best == reading->named && reading->general) {
        const enum role general = reading->general->pattern->role;
        if (general == ROLE_CANCELLED ? clue.role < ROLE_EFFECT : general > ROLE_CAUSE)
            clue.role = general;
        else if (clue.role <= ROLE_WARNING &&
                 (general > ROLE_HINT || clue.role == ROLE_WARNING || best->pattern->is_literal))
            clue.role = reading->is_softened ? clue.role : ROLE_ERROR;
    }
    if (reading->is_softened && clue.role > ROLE_WARNING && clue.role < ROLE_CAUSE)
        clue.role = ROLE_HINT;
    return clue;
}

static void drop(struct scan *scan, struct log_clue *clue)
{
    const struct log_clue *end = scan->clues.items + scan->clues.count--;
    memmove(clue, clue + 1, (size_t)(end - clue - 1) * sizeof *clue);
}

static void add(struct scan *scan, struct log_clue clue, const struct log_line *line)
{
    struct repeats *repeats = &scan->repeats[clue.pattern - scan->patterns->items];
    clue.position = scan->position;
    clue.sign = sign_of(clue.role);
    clue.line.number = line->number;
    if (++repeats->count <= MAX_REPEATS) {
        clue.line.text = arena_strdup(scan->arena, line->text);
    } else {
        for (size_t i = scan->clues.count; repeats->latest.length && i-- > 0;) {
            struct log_clue *earlier = &scan->clues.items[i];
            if (earlier->line.text != repeats->latest.bytes)
                continue;
            /* Mere chatter does not push out the line that a traceback ended in. */
            if (earlier->role > clue.role)
                return;
            drop(scan, earlier);
            break;
        }
        repeats->latest.arena = scan->arena;
        buf_truncate(&repeats->latest, 0);
        buf_puts(&repeats->latest, line->text);
        clue.line.text = buf_text(&repeats->latest);
    }
    if (scan->clues.count == scan->room)
        scan->clues.items = arena_extend(scan->arena, scan->clues.items, scan->room++, sizeof clue);
    scan->clues.items[scan->clues.count++] = clue;
}

static void promote(struct log_clue *clue)
{
    if (clue->role < ROLE_FAILURE)
        clue->role = clue->answer && clue->role <= ROLE_WARNING ? ROLE_EFFECT : ROLE_FAILURE;
    clue->sign = sign_of(clue->role);
}

/* A command repeats the user's own words, such as: + grep 'Segmentation fault'. It comes from
 * `set -x`, or after a prompt: "$ ", "[me@host dir]$ ", "(env) me@host:~$ ". */
static bool is_command(const char *text)
{
    if (*text == '+')
        return text[strspn(text, "+")] == ' ';
    const char *dollar = strstr(text, "$ ");
    if (!dollar)
        return false;
    const size_t length = (size_t)(dollar - text);
    return !length || (memchr(text, '@', length) && !memmem(text, length, ": ", 2));
}

/* Python prints "Exception ignored in", a traceback and its error, and then goes on. */
static bool is_ignored_exception(struct scan *scan, const char *text, const struct log_clue *clue)
{
    if (str_after(text, "Exception ignored in")) {
        scan->ignored_from = scan->position;
        return true;
    }
    if (!scan->ignored_from || !clue->pattern)
        return false;
    const size_t distance = scan->position - scan->ignored_from;
    if (clue->role == ROLE_OPENING && distance == 1)
        return true;
    scan->ignored_from = 0;
    return distance <= IGNORED_LINES && clue->role < ROLE_CAUSE && strstr(text, "Error: ");
}

static void visit(void *context, const struct log_line *line)
{
    struct scan *scan = context;
    const struct matches_in_line matches = matcher_run(scan->matcher, line->text);
    const struct reading reading = read_matches(&matches);
    struct log_clue clue = classify(&reading);
    scan->position++;
    if (is_ignored_exception(scan, line->text, &clue) || !clue.pattern || is_command(line->text))
        return;
    struct log_clue *last = scan->clues.count ? &scan->clues.items[scan->clues.count - 1] : NULL;
    const size_t distance = last ? scan->position - last->position : SIZE_MAX;
    const bool says_more = clue.role >= ROLE_HINT && clue.role <= ROLE_CAUSE &&
                           clue.role != ROLE_CANCELLED && !reading.is_softened;
    if (last && clue.role == ROLE_CLOSING && distance <= NEARBY_LINES &&
        (last->sign == SIGN_ERROR || (last->sign == SIGN_HINT && !last->answer))) {
        promote(last);
        return;
    }
    if (last && last->role == ROLE_OPENING && says_more && distance <= TRACEBACK_LINES) {
        drop(scan, last);
        if (clue.role != ROLE_OPENING)
            promote(&clue);
    }
    add(scan, clue, line);
}

static struct scan scan_new(struct arena *arena, const struct patterns *patterns)
{
    return (struct scan){.arena = arena,
                         .patterns = patterns,
                         .matcher = matcher_new(arena, patterns),
                         .repeats =
                             arena_array(arena, patterns->count + 1, sizeof(struct repeats))};
}

struct log_clues log_find_clues(struct arena *arena, const struct patterns *patterns,
                                const struct log_lines *lines)
{
    struct scan scan = scan_new(arena, patterns);
    VEC_EACH (line, lines)
        visit(&scan, line);
    return scan.clues;
}

struct log_clues log_scan_clues(struct arena *arena, const struct patterns *patterns,
                                const struct log_bytes *bytes)
{
    struct scan scan = scan_new(arena, patterns);
    log_walk(bytes, visit, &scan);
    return scan.clues;
}
