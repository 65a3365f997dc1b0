#include "report/markdown.h"

#include "report/resolve.h"
#include "text/unicode.h"

#include <ctype.h>
#include <string.h>

enum { SHORTEST_FENCE = 3 };

static void add_inlines(struct buf *out, const struct doc *parent);

static bool is_inside_word(const char *text, const char *at)
{
    return at > text && isalnum((unsigned char)at[-1]) && isalnum((unsigned char)at[1]);
}

/* `out` holds the paragraph so far. Not every dialect knows \<, so that one is an entity. */
static void add_text(struct buf *out, const char *text)
{
    text = unicode_printable(out->arena, text);
    for (const char *at = text; *at; at++) {
        const bool is_first = !out->length;
        if (*at == '<' || *at == '>' || (*at == '&' && at[1] != ' ')) {
            buf_puts(out, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
            continue;
        }
        const bool ends_number =
            strchr(".)", *at) && !is_first && !buf_text(out)[strspn(buf_text(out), "0123456789")];
        if (strchr("\\`*[]~", *at) || (*at == '_' && !is_inside_word(text, at)) || ends_number ||
            (is_first && strchr("#+-=", *at)) || (*at == '!' && !at[1]))
            buf_putc(out, '\\');
        if (!is_first || *at != ' ')
            buf_putc(out, *at);
    }
}

/* More backquotes than any run of them in `text`. */
static const char *fence_for(struct arena *arena, const char *text, size_t least)
{
    for (const char *at = text; (at = strchr(at, '`')); at += strspn(at, "`"))
        least = strspn(at, "`") >= least ? strspn(at, "`") + 1 : least;
    struct buf fence = {.arena = arena};
    buf_repeat(&fence, "`", least);
    return buf_text(&fence);
}

static void add_code(struct buf *out, const char *code)
{
    const char *fence = fence_for(out->arena, code, 1);
    const char *pad = fence[1] ? " " : "";
    if (*code)
        buf_printf(out, "%s%s%s%s%s%s", str_ends(buf_text(out), "`") ? " " : "", fence, pad,
                   unicode_printable(out->arena, code), pad, fence);
}

static const char *destination(struct arena *arena, const char *address)
{
    struct buf out = {.arena = arena};
    for (const char *at = unicode_printable(arena, address); *at; at++)
        if (strchr(" ()\\\"`", *at))
            buf_printf(&out, "%%%02X", (unsigned)*at);
        else
            buf_putc(&out, *at);
    return buf_text(&out);
}

static void add_link(struct buf *out, const struct doc *link)
{
    const bool is_bare =
        !link->children.count ||
        (link->children.count == 1 && str_eq(link->children.items[0]->text, link->info));
    if (!resolve_is_safe(link->info)) {
        if (!is_bare)
            add_inlines(out, link);
        if (*link->info)
            add_text(out, is_bare ? link->info : arena_printf(out->arena, " (%s)", link->info));
    } else if (is_bare) {
        buf_printf(out, "<%s>", destination(out->arena, link->info));
    } else {
        buf_putc(out, '[');
        add_inlines(out, link);
        buf_printf(out, "](%s)", destination(out->arena, link->info));
    }
}

static void add_inlines(struct buf *out, const struct doc *parent)
{
    VEC_EACH (child, &parent->children) {
        const struct doc *doc = *child;
        if (doc->kind == DOC_TEXT) {
            add_text(out, doc->text);
        } else if (doc->kind == DOC_CODE) {
            add_code(out, doc->text);
        } else if (doc->kind == DOC_LINK) {
            add_link(out, doc);
        } else {
            const char *mark = doc->kind == DOC_STRONG ? "**" : "*";
            buf_puts(out, mark);
            add_inlines(out, doc);
            buf_puts(out, mark);
        }
    }
}

static const char *running_text(struct arena *arena, const struct doc *paragraph)
{
    struct buf text = {.arena = arena};
    add_inlines(&text, paragraph);
    return buf_text(&text);
}

static void add_fenced(struct buf *out, const struct doc *block)
{
    const char *fence = fence_for(out->arena, block->text, SHORTEST_FENCE);
    const struct strings lines = str_lines(out->arena, block->text);
    buf_printf(out, "%s%.*s\n", fence, (int)strspn(block->info, "abcdefghijklmnopqrstuvwxyz"),
               block->info);
    VEC_EACH (line, &lines)
        buf_printf(out, "%s\n", unicode_printable(out->arena, *line));
    buf_printf(out, "%s\n", fence);
}

static void add_table(struct buf *out, const struct doc *table)
{
    VEC_EACH (row, &table->children) {
        VEC_EACH (cell, &(*row)->children) {
            buf_puts(out, "| ");
            for (const char *at = running_text(out->arena, *cell); *at; at++) {
                buf_puts(out, *at == '|' ? "\\" : "");
                buf_putc(out, *at);
            }
            buf_putc(out, ' ');
        }
        buf_puts(out, "|\n");
        if (row == table->children.items) {
            buf_repeat(out, "|---", (*row)->children.count);
            buf_puts(out, "|\n");
        }
    }
}

/* The blocks of `group`, with `first` before their first line and `rest` before the others. */
static void add_indented(struct buf *out, const struct doc *group, const char *first,
                         const char *rest)
{
    struct buf inner = {.arena = out->arena};
    markdown_blocks(&inner, group);
    const struct strings lines = str_lines(out->arena, buf_text(&inner));
    VEC_EACH (line, &lines) {
        const char *margin = line == lines.items ? first : rest;
        buf_printf(out, "%s%s\n", **line ? margin : str_trim(out->arena, margin), *line);
    }
}

static void add_list(struct buf *out, const struct doc *list)
{
    int64_t number = 1;
    str_to_number(list->info, &number);
    VEC_EACH (item, &list->children) {
        const char *marker = list->kind == DOC_BULLETS
                                 ? "- "
                                 : arena_printf(out->arena, "%lld. ", (long long)number++);
        add_indented(out, *item, marker, arena_printf(out->arena, "%*s", (int)strlen(marker), ""));
    }
}

void markdown_blocks(struct buf *out, const struct doc *group)
{
    VEC_EACH (child, &group->children) {
        const struct doc *doc = *child;
        buf_puts(out, child > group->children.items ? "\n" : "");
        switch (doc->kind) {
        case DOC_BLOCK:
            add_fenced(out, doc);
            break;
        case DOC_BULLETS:
        case DOC_NUMBERED:
            add_list(out, doc);
            break;
        case DOC_TABLE:
            add_table(out, doc);
            break;
        case DOC_QUOTE:
            add_indented(out, doc, "> ", "> ");
            break;
        default:
            buf_printf(out, "%s%s\n", doc->kind == DOC_HEADING ? "## " : "",
                       running_text(out->arena, doc));
            break;
        }
    }
}
