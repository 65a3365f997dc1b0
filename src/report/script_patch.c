/* The corrections as a patch. Each old line becomes none, one or several new ones. */
#include "report/script.h"

#include "text/unicode.h"

#include <ctype.h>
#include <string.h>
#include <unicode/uchar.h>

enum { CONTEXT = 3 };

struct change {
    struct script_edits edits;
    const char *text; /* with its line ends; NULL if the line stays */
    bool is_withheld;
};

struct patch {
    struct buf *out;
    const struct job_script *script;
    struct change *changes; /* one for each line */
    int64_t shift;          /* how many lines the hunks so far have added */
};

/* Other invisible characters are harmless, and the patch may be there to remove them. */
static bool has_control(const char *text)
{
    for (UChar32 character; (character = unicode_next(&text));)
        if ((u_charType(character) == U_CONTROL_CHAR && character != '\t' && character != '\n') ||
            u_hasBinaryProperty(character, UCHAR_BIDI_CONTROL))
            return true;
    return false;
}

static bool is_withheld(const struct script_line *line)
{
    return has_control(line->text) || line->has_secret || memchr(line->raw, '\0', line->raw_length);
}

/* Gives how many lines it added. */
static int64_t add_lines(struct buf *out, char sign, const char *text, size_t length)
{
    int64_t count = 0;
    for (const char *end = text + length; text < end; count++) {
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        const size_t size = (size_t)((newline ? newline + 1 : end) - text);
        buf_putc(out, sign);
        buf_add(out, text, size);
        buf_puts(out, newline ? "" : "\n\\ No newline at end of file\n");
        text += size;
    }
    return count;
}

static void add_hunk(struct patch *patch, size_t first, size_t end)
{
    struct buf body = {.arena = patch->out->arena};
    int64_t new_count = 0;
    for (size_t i = first; i < end; i++) {
        const struct script_line *line = &patch->script->lines.items[i];
        const char *text = patch->changes[i].text;
        add_lines(&body, text ? '-' : ' ', line->raw, line->raw_length);
        new_count += text ? add_lines(&body, '+', text, strlen(text)) : 1;
    }
    const int64_t start = (int64_t)first + patch->shift + (new_count > 0);
    buf_printf(patch->out, "@@ -%zu,%zu +%lld,%lld @@\n%s", first + 1, end - first,
               (long long)start, (long long)new_count, buf_text(&body));
    patch->shift += new_count - (int64_t)(end - first);
}

/* patch takes uneven context to mean the edge of the file, so a withheld line leaves none. */
static void add_hunks(struct patch *patch)
{
    const size_t count = patch->script->lines.count;
    size_t context = CONTEXT;
    for (size_t i = 0; i < count; i++)
        context = patch->changes[i].is_withheld ? 0 : context;
    for (size_t i = 0; i < count; i++) {
        if (!patch->changes[i].text)
            continue;
        const size_t first = i > context ? i - context : 0;
        for (size_t next = i + 1; next < count && next <= i + 2 * context + 1; next++)
            i = patch->changes[next].text ? next : i;
        add_hunk(patch, first, i + context + 1 < count ? i + context + 1 : count);
    }
}

static const char *quoted_name(struct arena *arena, const char *name)
{
    struct buf quoted = {.arena = arena};
    const bool is_printable = str_eq(unicode_printable(arena, name), name);
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        buf_printf(&quoted,
                   (!is_printable && !isprint(*at)) || *at == '"' || *at == '\\' ? "\\%03o" : "%c",
                   *at);
    return strpbrk(buf_text(&quoted), " \\") ? arena_printf(arena, "\"%s\"", buf_text(&quoted))
                                             : name;
}

static void add_script(struct buf *out, const struct report *report,
                       const struct job_script *script, int64_t *withheld)
{
    struct arena *arena = out->arena;
    struct patch patch = {out, script,
                          arena_array(arena, script->lines.count + 1, sizeof *patch.changes), 0};
    bool drops_cr = false;
    int64_t changed = 0;
    bool moves_control = false;
    VEC_EACH (finding, &report->diagnosis.findings) {
        if ((*finding)->mark.script != script)
            continue;
        drops_cr |= (*finding)->kind == FINDING_CRLF;
        VEC_EACH (edit, &(*finding)->mark.edits)
            *VEC_ADD(arena, &patch.changes[edit->span.line - 1].edits) = *edit;
    }
    for (size_t i = 0; i < script->lines.count; i++) {
        const struct script_line *line = &script->lines.items[i];
        struct change *change = &patch.changes[i];
        const bool is_changed =
            change->edits.count || (drops_cr && memchr(line->raw, '\r', line->raw_length));
        change->is_withheld = is_withheld(line);
        *withheld += is_changed && change->is_withheld;
        if (!is_changed || change->is_withheld)
            continue;
        const char *text = script_edit(arena, script, (int64_t)i + 1, &change->edits);
        change->text = text ? arena_printf(arena, "%s\n", text) : "";
        moves_control |= has_control(change->text);
        changed++;
    }
    if (moves_control) { /* leaving out that one change would lose the lines that move with it */
        *withheld += changed;
    } else if (changed) {
        const char *name = quoted_name(arena, script->name);
        buf_printf(out, "--- %s\n+++ %s\n", name, name);
        add_hunks(&patch);
    }
}

const char *script_patch(const struct report *report, int64_t *withheld)
{
    struct buf out = {.arena = report->catalog.arena};
    VEC_EACH (script, &report->snapshot->scripts) {
        const struct script_line *first = script->lines.items;
        /* patch cannot address the lines of UTF-16, or those that a lone CR ends. */
        if (first && script->encoding != SCRIPT_UTF16 && first->raw[first->raw_length - 1] != '\r')
            add_script(&out, report, script, withheld);
    }
    return buf_text(&out);
}
