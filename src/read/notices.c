#include "read/notices.h"

#include "base/units.h"
#include "text/unicode.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

static const char letters[] = "abcdefghijklmnopqrstuvwxyz";
static const char *const keys[] = {"cluster", "start", "end", "severity", "explains", "more", NULL};

struct parser {
    struct arena *arena;
    const char *path;
    struct notices *notices;
    struct strings *problems;
    struct notice notice; /* its line is 0 before the first */
    struct strings given; /* its keys */
    bool is_spoilt;
    bool is_in_text; /* so that an indented line continues it */
};

static void complain(struct parser *p, size_t line, const char *problem)
{
    strings_add(p->arena, p->problems,
                arena_printf(p->arena, "%s:%zu: %s", p->path, line, problem));
}

/* By the machine's clock, whatever zone the reader has chosen. */
static int64_t machine_time(struct arena *arena, struct tm *fields)
{
    const char *zone = arena_strdup(arena, getenv("TZ"));
    unsetenv("TZ");
    fields->tm_isdst = -1;
    const int64_t moment = mktime(fields);
    if (zone) {
        setenv("TZ", zone, 1);
        tzset();
    }
    return moment;
}

/* As an end, a date alone means all of that day. UNKNOWN if it is no time. */
static int64_t read_time(struct arena *arena, const char *text, bool is_end)
{
    struct tm fields = {0};
    const char *rest = strspn(text, "0123456789") == 4 ? strptime(text, "%Y-%m-%d", &fields) : NULL;
    struct tm normal = fields;
    if (!rest || timegm(&normal) < 0 || normal.tm_mday != fields.tm_mday)
        return UNKNOWN;
    if (!*rest) {
        fields.tm_mday += is_end;
        return machine_time(arena, &fields);
    }
    rest = strptime(rest + (*rest == 'T'), " %H:%M", &fields);
    if (rest && *rest == ':')
        rest = strptime(rest, ":%S", &fields);
    if (!rest)
        return UNKNOWN;
    if (!*rest)
        return machine_time(arena, &fields);
    struct tm zone = {0};
    rest = str_eq(rest, " UTC") ? "" : strptime(rest, " %z", &zone);
    return rest && !*rest ? timegm(&fields) - zone.tm_gmtoff : UNKNOWN;
}

static void finish(struct parser *p)
{
    const struct notice *notice = &p->notice;
    if (!notice->line || p->is_spoilt)
        return;
    if (!notice->texts.count)
        complain(p, notice->line, "this notice has no text; add a line such as 'en = ...'");
    else if (notice->end <= notice->start)
        complain(p, notice->line, "this notice ends before it starts");
    else
        *VEC_ADD(p->arena, p->notices) = *notice;
}

static void begin(struct parser *p, size_t line)
{
    finish(p);
    p->notice = (struct notice){.line = line, .end = UNLIMITED, .severity = SEVERITY_WARNING};
    p->given.count = 0;
    p->is_spoilt = false;
}

static const char *set_time(struct parser *p, const char *key, const char *value)
{
    const bool is_end = str_eq(key, "end");
    const int64_t moment = read_time(p->arena, value, is_end);
    *(is_end ? &p->notice.end : &p->notice.start) = moment;
    p->is_spoilt |= moment < 0;
    return moment >= 0 ? NULL
                       : arena_printf(p->arena,
                                      "'%s' must be a time such as 2030-03-02 08:00; the notice is "
                                      "not shown",
                                      key);
}

static const char *set_severity(struct notice *notice, const char *value)
{
    for (size_t i = 0; severity_names[i]; i++)
        if (str_eq(value, severity_names[i]))
            notice->severity = (enum severity)i;
    return str_listed(severity_names, value) ? NULL : "'severity' must be error, warning or info";
}

/* Gives what is wrong with the line, or NULL. */
static const char *assign(struct parser *p, const char *key, const char *value)
{
    struct notice *notice = &p->notice;
    const struct strings valid = strings_of(p->arena, keys);
    const bool is_language = strlen(key) == 2 && strspn(key, letters) == 2;
    if (!is_language && !strings_has(&valid, key))
        return arena_printf(p->arena, "unknown key '%s'; the nearest is '%s'", key,
                            str_nearest(key, &valid));
    if (!*value)
        return NULL;
    strings_add(p->arena, &p->given, key);
    p->is_in_text = is_language;
    if (is_language)
        *VEC_ADD(p->arena, &notice->texts) = (struct notice_text){key, value};
    else if (str_eq(key, "cluster"))
        notice->clusters = str_split(p->arena, value, ", \t");
    else if (str_eq(key, "explains"))
        notice->explains = str_split(p->arena, value, ", \t");
    else if (str_eq(key, "more"))
        notice->more = value;
    else if (str_eq(key, "severity"))
        return set_severity(notice, value);
    else
        return set_time(p, key, value);
    return NULL;
}

static bool is_heading(const char *line)
{
    return strcasecmp(line, "[notice]") == 0;
}

/* Whatever starts as a heading ends the notice above, which must not take the next one's keys. */
static const char *read_heading(struct parser *p, const char *line, size_t number)
{
    begin(p, number);
    return is_heading(line) ? NULL : "expected '[notice]'";
}

static const char *read_line(struct parser *p, const char *raw, size_t number)
{
    const char *line = str_trim(p->arena, raw);
    const char *equals = strchr(line, '=');
    const char *key = str_trim(p->arena, str_until(p->arena, line, "="));
    const bool is_assignment = equals && (strlen(key) == 2 || str_listed(keys, key));
    if (!*line || *line == '#')
        return NULL;
    if (p->is_in_text && strchr(" \t", *raw) && !is_assignment && !is_heading(line)) {
        struct notice_text *last = &p->notice.texts.items[p->notice.texts.count - 1];
        last->text = arena_printf(p->arena, "%s\n%s", last->text, line);
        return NULL;
    }
    p->is_in_text = false;
    if (*line == '[')
        return read_heading(p, line, number);
    if (!equals)
        return "expected '[notice]' or 'key = value'";
    const char *value = str_trim(p->arena, equals + 1);
    if (str_eq(key, "format"))
        return str_eq(value, "1") ? NULL : "this hpchelp knows only format 1";
    if (!p->notice.line)
        begin(p, number);
    if (strings_has(&p->given, key))
        complain(p, number,
                 arena_printf(p->arena, "'%s' is given twice; is a '[notice]' missing?", key));
    return assign(p, key, value);
}

void notices_parse(struct arena *arena, const char *path, const char *text, struct notices *notices,
                   struct strings *problems)
{
    struct parser p = {.arena = arena, .path = path, .notices = notices, .problems = problems};
    const struct strings lines = str_lines(arena, unicode_plain_spaces(arena, text));
    for (size_t i = 0; i < lines.count; i++) {
        const char *problem = read_line(&p, lines.items[i], i + 1);
        if (problem)
            complain(&p, i + 1, problem);
    }
    finish(&p);
}
