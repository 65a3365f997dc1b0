#include "model/script.h"

#include "base/buf.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

enum { MAX_PATTERN = 64 };

const char *script_text(const struct job_script *script, int64_t line)
{
    return line > 0 && (size_t)line <= script->lines.count ? script->lines.items[line - 1].text
                                                           : "";
}

static bool comes_before(const struct script_edit *a, const struct script_edit *b)
{
    if (a->span.start != b->span.start || a->span.end != b->span.end)
        return a->span.start != b->span.start ? a->span.start < b->span.start
                                              : a->span.end < b->span.end;
    return strchr(a->text, '\n') && !strchr(b->text, '\n');
}

const char *script_edit(struct arena *arena, const struct job_script *script, int64_t line,
                        const struct script_edits *edits)
{
    struct script_edits sorted = {0};
    VEC_EACH (edit, edits) {
        if (edit->span.line != line)
            continue;
        if (!edit->text)
            return NULL;
        struct script_edit *slot = VEC_ADD(arena, &sorted);
        for (; slot > sorted.items && comes_before(edit, slot - 1); slot--)
            *slot = slot[-1];
        *slot = *edit;
    }
    const char *text = script_text(script, line);
    struct buf edited = {.arena = arena};
    size_t at = 0;
    VEC_EACH (edit, &sorted) {
        if (edit->span.start < at || edit->span.end < edit->span.start)
            continue;
        buf_add(&edited, text + at, edit->span.start - at);
        buf_puts(&edited, edit->text);
        at = edit->span.end;
    }
    buf_puts(&edited, text + at);
    return buf_text(&edited);
}

bool script_heeds(const struct job_script *script, const struct directive *directive)
{
    return directive->name && !directive->component && directive->dialect == script->dialect;
}

const struct directive *script_find(const struct job_script *script, const char *name)
{
    for (size_t i = script->directives.count; i-- > 0;) {
        const struct directive *directive = &script->directives.items[i];
        if (str_eq(directive->name, name) && script_heeds(script, directive))
            return directive;
    }
    return NULL;
}

const char *script_program(const struct script_command *command)
{
    if (command->program >= command->words.count)
        return "";
    const char *path = command->words.items[command->program].plain;
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool script_matches(const char *patterns, const char *text)
{
    for (const char *at = patterns; text && *at; at += strspn(at, " ")) {
        char pattern[MAX_PATTERN];
        const size_t length = strcspn(at, " ");
        if (*at == *text || strchr("*?[\\", *at)) {
            snprintf(pattern, sizeof pattern, "%.*s", (int)length, at);
            if (fnmatch(pattern, text, 0) == 0)
                return true;
        }
        at += length;
    }
    return false;
}
