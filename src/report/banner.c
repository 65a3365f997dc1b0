#include "report/banner.h"

#include "report/findings.h"
#include "text/unicode.h"

#include <string.h>

const char *banner_text(struct arena *arena, const struct banner_lines *lines,
                        struct terminal terminal)
{
    struct page page = page_new(arena, terminal.width, terminal.colour);
    VEC_EACH (it, lines) {
        const struct mark mark = findings_mark(it->severity);
        struct line line = line_new(arena);
        line_append(&line, &it->text);
        line_add(&line, STYLE_PLAIN, " ");
        line_add(&line, STYLE_CODE, arena_printf(arena, "→ %s", it->command));
        page.indent = 0;
        if (it->is_marked)
            page_hang(&page, mark.style, mark.sign);
        page_paragraph(&page, &line);
    }
    return buf_text(&page.out);
}

/* Open OnDemand's parser predates CommonMark, so this keeps to the escapes that both know. */
static void put_escaped(struct buf *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("<>&~|", *text))
            buf_printf(out, "&#%d;", *text);
        else if (strchr("\\`*_[]", *text))
            buf_printf(out, "\\%c", *text);
        else
            buf_putc(out, *text);
    }
}

static void put_command(struct buf *out, const char *command)
{
    const bool is_address = str_after(command, "https://") || str_after(command, "http://");
    if (is_address && !strpbrk(command, " <>\"'\\`"))
        buf_printf(out, "<%s>", command);
    else if (!strchr(command, '`'))
        buf_printf(out, "`%s`", command);
    else
        put_escaped(out, command);
}

const char *banner_markdown(struct arena *arena, const struct banner_lines *lines)
{
    struct buf out = {.arena = arena};
    VEC_EACH (it, lines) {
        buf_puts(&out, "- ");
        if (it->is_marked && it->severity != SEVERITY_INFO)
            buf_printf(&out, "%s ", findings_mark(it->severity).sign);
        put_escaped(&out, line_text(&it->text));
        buf_puts(&out, " → ");
        put_command(&out, unicode_printable(arena, it->command));
        buf_putc(&out, '\n');
    }
    return buf_text(&out);
}
