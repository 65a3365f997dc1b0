#include "report/html.h"

#include "report/resolve.h"
#include "text/unicode.h"

#include <limits.h>

static const char *const tags[] = {
    [DOC_GROUP] = "li",      [DOC_PARAGRAPH] = "p", [DOC_HEADING] = "h2",
    [DOC_BULLETS] = "ul",    [DOC_NUMBERED] = "ol", [DOC_QUOTE] = "blockquote",
    [DOC_STRONG] = "strong", [DOC_EMPHASIS] = "em",
};

static void add_escaped(struct buf *out, const char *text)
{
    static const char *const entities[UCHAR_MAX + 1] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;"};
    for (const char *at = unicode_printable(out->arena, text); *at; at++)
        if (entities[(unsigned char)*at])
            buf_puts(out, entities[(unsigned char)*at]);
        else
            buf_putc(out, *at);
}

const char *html_escape(struct arena *arena, const char *text)
{
    struct buf out = {.arena = arena};
    add_escaped(&out, text);
    return buf_text(&out);
}

static void add_code(struct buf *out, const char *code, const struct map *links)
{
    const char *address = links ? map_get(links, code) : NULL;
    if (address)
        buf_printf(out, "<a href=\"%s\">", html_escape(out->arena, address));
    buf_printf(out, "<code>%s</code>%s", html_escape(out->arena, code), address ? "</a>" : "");
}

static void add_link(struct buf *out, const struct doc *link)
{
    const char *address = html_escape(out->arena, link->info);
    const bool is_safe = resolve_is_safe(link->info);
    if (is_safe)
        buf_printf(out, "<a href=\"%s\">", address);
    const size_t start = out->length;
    html_blocks(out, link, NULL);
    if (out->length == start)
        buf_puts(out, address);
    else if (!is_safe && *address && !str_eq(buf_text(out) + start, address))
        buf_printf(out, " (%s)", address);
    buf_puts(out, is_safe ? "</a>" : "");
}

static void add_fenced(struct buf *out, const struct doc *block)
{
    const struct strings lines = str_lines(out->arena, block->text);
    buf_puts(out, str_eq(block->info, "text") ? "<pre class=\"output\"><code>" : "<pre><code>");
    VEC_EACH (line, &lines) {
        buf_puts(out, line > lines.items ? "\n" : "");
        add_escaped(out, *line);
    }
    buf_puts(out, "</code></pre>\n");
}

static void add_table(struct buf *out, const struct doc *table, const struct map *links)
{
    buf_puts(out, "<div class=\"table\"><table>\n");
    VEC_EACH (row, &table->children) {
        const bool is_header = row == table->children.items;
        buf_puts(out, "<tr>");
        VEC_EACH (cell, &(*row)->children) {
            buf_puts(out, is_header ? "<th scope=\"col\">" : "<td>");
            html_blocks(out, *cell, links);
            buf_puts(out, is_header ? "</th>" : "</td>");
        }
        buf_puts(out, "</tr>\n");
    }
    buf_puts(out, "</table></div>\n");
}

static void add_element(struct buf *out, const struct doc *doc, const struct map *links)
{
    const char *tag = doc->kind < COUNT_OF(tags) && tags[doc->kind] ? tags[doc->kind] : "div";
    int64_t first = 1;
    if (doc->kind == DOC_NUMBERED && str_to_number(doc->info, &first) && first != 1)
        buf_printf(out, "<ol start=\"%lld\">", (long long)first);
    else
        buf_printf(out, "<%s>", tag);
    html_blocks(out, doc, links);
    const bool is_inline = doc->kind == DOC_STRONG || doc->kind == DOC_EMPHASIS;
    buf_printf(out, "</%s>%s", tag, is_inline ? "" : "\n");
}

void html_blocks(struct buf *out, const struct doc *group, const struct map *links)
{
    VEC_EACH (child, &group->children) {
        const struct doc *doc = *child;
        switch (doc->kind) {
        case DOC_TEXT:
            add_escaped(out, doc->text);
            break;
        case DOC_CODE:
            add_code(out, doc->text, links);
            break;
        case DOC_LINK:
            add_link(out, doc);
            break;
        case DOC_BLOCK:
            add_fenced(out, doc);
            break;
        case DOC_TABLE:
            add_table(out, doc, links);
            break;
        default:
            add_element(out, doc, links);
            break;
        }
    }
}
