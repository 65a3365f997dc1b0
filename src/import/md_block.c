#include "import/md.h"
#include "import/tree.h"

#include <ctype.h>
#include <string.h>

enum { CODE_INDENT = 4, DEEPEST_HEADING = 6, MIN_RULE = 3 };

/* The lines being read, and the next of them. */
struct blocks {
    struct md *md;
    struct strings lines;
    size_t at;
    struct doc *parent;
};

static const char *line_at(const struct blocks *b, size_t at)
{
    return at < b->lines.count ? b->lines.items[at] : "";
}

static bool is_rule(const char *content)
{
    size_t marks = 0;
    for (const char *at = content; *at; at++) {
        if (*at != *content && *at != ' ' && *at != '\t')
            return false;
        marks += *at == *content;
    }
    return marks >= MIN_RULE && strchr("-*_=", *content);
}

/* Python-Markdown needs no space after the marks, but #SBATCH and #!/bin/sh are no headings. */
static int heading_level(const char *content)
{
    const size_t marks = strspn(content, "#");
    const unsigned char next = (unsigned char)content[marks];
    const bool is_word =
        next > 0x7F || (isupper(next) && !isupper((unsigned char)content[marks + 1]));
    return marks <= DEEPEST_HEADING &&
                   (!next || isblank(next) || is_word ||
                    (marks > 1 && isalnum(next) && !str_after(content + marks, "SBATCH")))
               ? (int)marks
               : 0;
}

/* What follows the !!!, ??? or === that opens an indented block of MkDocs, or NULL. */
static const char *after_opener(const char *content)
{
    if (!str_after(content, "!!!") && !str_after(content, "???") && !str_after(content, "==="))
        return NULL;
    const char *rest = md_content(content + 3 + strspn(content + 3, "+!"));
    return *rest == '"' || (*content != '=' && isalpha((unsigned char)*rest)) ? rest : NULL;
}

static bool is_definition(const char *content)
{
    return content[0] == ':' && isblank((unsigned char)content[1]);
}

static bool interrupts(const struct blocks *b, size_t at)
{
    const char *content = md_content(line_at(b, at));
    const size_t marker = md_list_marker(content);
    return !*content || strchr(">" MD_OPEN MD_CLOSE, *content) || md_fence(content) ||
           heading_level(content) || after_opener(content) || is_rule(content) ||
           md_is_one_of(content, "$$") ||
           (marker && marker <= 3 && *md_content(content + marker)) || is_definition(content) ||
           md_starts_table(&b->lines, at);
}

/* The body of an item or an admonition: `first`, then the lines indented by `least`, without
 * `strip` columns. Running text and fenced code may lack the indentation. */
static struct strings take_indented(struct blocks *b, const char *first, size_t least, size_t strip)
{
    struct strings body = {0};
    const char *fence = md_fence(first) ? first : NULL;
    bool is_running = true;
    strings_add(b->md->arena, &body, first);
    for (b->at++; b->at < b->lines.count; b->at++) {
        const char *line = line_at(b, b->at);
        const char *content = md_content(line);
        if (*content && !fence && md_indent(line) < least && (!is_running || interrupts(b, b->at)))
            break;
        is_running = *content && !fence && *content != *MD_CLOSE;
        if (fence ? md_closes_fence(content, fence) : md_fence(content) > 0)
            fence = fence ? NULL : content;
        strings_add(b->md->arena, &body, md_dedent(line, strip));
    }
    return body;
}

static void read_list(struct blocks *b)
{
    const char *content = md_content(line_at(b, b->at));
    const bool is_numbered = isdigit((unsigned char)*content);
    struct doc *list = doc_add(b->md->arena, b->parent, is_numbered ? DOC_NUMBERED : DOC_BULLETS);
    list->info = is_numbered ? str_until(b->md->arena, content, ".)") : "";
    for (size_t marker; (marker = md_list_marker(content)) && !is_rule(content) &&
                        is_numbered == !!isdigit((unsigned char)*content);
         content = md_content(line_at(b, b->at))) {
        const size_t indent = md_indent(line_at(b, b->at));
        const size_t gap = md_indent(content + marker);
        const size_t strip = indent + marker + (gap && gap <= CODE_INDENT ? gap : 1);
        md_blocks(b->md, take_indented(b, md_content(content + marker), indent + 2, strip),
                  doc_add(b->md->arena, list, DOC_GROUP));
    }
}

static void read_opener(struct blocks *b, const char *content)
{
    struct md *md = b->md;
    const char *rest = after_opener(content);
    const char *kind = *content == '=' ? "tab" : str_until(md->arena, rest, " \t\":");
    const char *quote = strchr(rest, '"');
    const char *title = md_content(rest + strcspn(rest, " \t"));
    if (quote)
        title = md_between(md, quote + 1,
                           strrchr(rest, '"') > quote ? strrchr(rest, '"') : strchr(rest, '\0'));
    else if (str_after(title, "inline"))
        title = "";
    const size_t indent = md_indent(line_at(b, b->at));
    const struct strings body = take_indented(b, "", indent + 2, indent + CODE_INDENT);
    md_wrapper(md, *content == '?' ? arena_printf(md->arena, "?%s", kind) : kind, title, body,
               b->parent);
}

static void read_marked(struct blocks *b, const char *content)
{
    struct strings body = {0};
    int depth = 1;
    for (b->at++; b->at < b->lines.count; b->at++) {
        const char mark = *md_content(line_at(b, b->at));
        depth += (mark == *MD_OPEN) - (mark == *MD_CLOSE);
        if (!depth)
            break;
        strings_add(b->md->arena, &body, line_at(b, b->at));
    }
    b->at++;
    md_align(&body);
    const char *title = strchr(content, *MD_FIELD);
    md_wrapper(b->md, str_until(b->md->arena, content + 1, MD_FIELD), title ? title + 1 : "", body,
               b->parent);
}

static void read_fence(struct blocks *b, const char *content)
{
    const size_t indent = md_indent(line_at(b, b->at));
    struct strings body = {0};
    while (++b->at < b->lines.count && !md_closes_fence(md_content(line_at(b, b->at)), content))
        strings_add(b->md->arena, &body, md_dedent(line_at(b, b->at), indent));
    b->at++;
    md_fenced(b->md, md_content(content + md_fence(content)), body, b->parent);
}

static void read_indented_code(struct blocks *b)
{
    struct strings body = {0};
    for (; b->at < b->lines.count; b->at++) {
        const char *line = line_at(b, b->at);
        const char *content = md_content(line);
        if (*content && (md_indent(line) < CODE_INDENT || md_fence(content) ||
                         strchr(MD_OPEN MD_CLOSE, *content)))
            break;
        strings_add(b->md->arena, &body, line);
    }
    md_fenced(b->md, "", body, b->parent);
}

static void read_quote(struct blocks *b)
{
    struct md *md = b->md;
    struct strings body = {0};
    const char *fence = NULL;
    for (bool is_running = false; b->at < b->lines.count; b->at++) {
        const char *line = line_at(b, b->at);
        if (*md_content(line) == '>')
            line = md_dedent(md_content(line) + 1, 1);
        else if (fence ? !*md_content(line) : !is_running || interrupts(b, b->at))
            break;
        const char *content = md_content(line);
        is_running = *content;
        if (fence ? md_closes_fence(content, fence) : md_fence(content) > 0)
            fence = fence ? NULL : content;
        strings_add(md->arena, &body, line);
    }
    const char *alert = body.count ? str_after(md_content(body.items[0]), "[!") : NULL;
    const char *end = alert ? strchr(alert, ']') : NULL;
    if (end) {
        body.items[0] = "";
        md_wrapper(md, md_between(md, alert, end), end + 1 + strspn(end + 1, "+- "), body,
                   b->parent);
    } else {
        md_wrapper(md, "blockquote", "", body, b->parent);
    }
}

/* The id in a final {#id} or {id=...}. */
static const char *explicit_anchor(struct md *md, const char *text)
{
    const char *list = str_ends(text, "}") ? strrchr(text, '{') : NULL;
    const char *id = list ? strchr(list, '#') : NULL;
    if (id)
        return str_until(md->arena, id + 1, " \\}");
    return list ? md_attribute(md, list, "id") : NULL;
}

static void add_heading(struct blocks *b, int level, const char *text)
{
    struct md *md = b->md;
    const char *end = strchr(text = str_trim(md->arena, text), '\0');
    const char *anchor = explicit_anchor(md, text);
    const char *list = str_ends(text, "}") ? strrchr(text, '{') : NULL;
    if (list && (anchor || str_eq(list, "{-}")))
        end = list - (list > text && list[-1] == '\\');
    while (end > text && end[-1] == ' ')
        end--;
    const char *marks = end;
    while (marks > text && marks[-1] == '#')
        marks--;
    if (marks == text || marks[-1] == ' ')
        end = marks;
    if (!anchor && md->label)
        anchor = anchor_slug(md->arena, GENERATOR_SPHINX, md->label);
    md->label = NULL;
    md_inlines(md, md_between(md, text, end), tree_heading(md->arena, b->parent, level, anchor));
}

static void read_paragraph(struct blocks *b)
{
    struct md *md = b->md;
    struct buf text = {.arena = md->arena};
    const size_t first = b->at;
    do {
        const char *line = line_at(b, b->at++);
        const char next = *md_content(line_at(b, b->at));
        md_join(&text, line);
        if (str_ends(line, "\\") && next)
            buf_truncate(&text, text.length - 1);
        if ((str_ends(line, "  ") || str_ends(line, "\\")) && !islower((unsigned char)next))
            buf_puts(&text, MD_BREAK);
    } while (!interrupts(b, b->at));
    const char *next = md_content(line_at(b, b->at));
    const bool is_short = b->at == first + 1;
    if (is_short && is_rule(next) && strchr("=-", *next) && next[1] == *next) {
        add_heading(b, *next == '=' ? 1 : 2, line_at(b, first));
        b->at++;
    } else if (is_short && is_definition(*next ? next : md_content(line_at(b, b->at + 1)))) {
        md_inlines(md, buf_text(&text),
                   doc_add(md->arena, doc_add(md->arena, b->parent, DOC_PARAGRAPH), DOC_STRONG));
    } else {
        md_paragraph(md, buf_text(&text), b->parent);
    }
}

/* A line that shows nothing: a rule, a table of contents, a label or a comment of MyST. */
static bool skip_line(struct md *md, const char *content)
{
    if (*content == '(' && str_ends(content, ")=") && !strchr(content, ' ')) {
        md->label = md_between(md, content + 1, strrchr(content, ')'));
        return true;
    }
    return !*content || *content == *MD_CLOSE || is_rule(content) ||
           md_is_one_of(content, "[TOC] [toc] [[toc]] [[_TOC_]] +++ $$ \\newpage") ||
           (*content == '%' && md->draft->generator == GENERATOR_SPHINX);
}

static bool is_indented_code(const struct blocks *b, const char *content)
{
    return md_indent(line_at(b, b->at)) >= CODE_INDENT && !b->md->indent_is_layout &&
           !after_opener(content) && !str_after(content, "![") && !str_after(content, "<img") &&
           !str_after(content, "**") &&
           !(md_list_marker(content) && (strstr(content, "**") || strstr(content, "]("))) &&
           !md_starts_table(&b->lines, b->at);
}

static void read_block(struct blocks *b)
{
    const char *content = md_content(line_at(b, b->at));
    if (*content == *MD_OPEN) {
        read_marked(b, content);
    } else if (md_fence(content)) {
        read_fence(b, content);
    } else if (skip_line(b->md, content)) {
        b->at++;
    } else if (is_indented_code(b, content)) {
        read_indented_code(b);
    } else if (after_opener(content)) {
        read_opener(b, content);
    } else if (md_starts_table(&b->lines, b->at)) {
        b->at = md_table(b->md, &b->lines, b->at, b->parent);
    } else if (heading_level(content)) {
        add_heading(b, heading_level(content), content + heading_level(content));
        b->at++;
    } else if (*content == '>') {
        read_quote(b);
    } else if (md_list_marker(content)) {
        read_list(b);
    } else if (is_definition(content)) {
        const size_t indent = md_indent(line_at(b, b->at));
        md_wrapper(b->md, "blockquote", "",
                   take_indented(b, md_content(content + 1), indent + 2, indent + CODE_INDENT),
                   b->parent);
    } else {
        read_paragraph(b);
    }
}

/* A footnote follows the block that first refers to it, so that it stays in the same section. */
static void add_footnotes(struct md *md, struct doc *parent)
{
    for (size_t i = 0; i < md->due_footnotes.count; i++)
        md_paragraph(md, md->due_footnotes.items[i], parent);
    md->due_footnotes.count = 0;
}

void md_blocks(struct md *md, struct strings lines, struct doc *parent)
{
    struct blocks b = {.md = md, .lines = lines, .parent = parent};
    if (md->depth >= MD_DEPTH_LIMIT) {
        VEC_EACH (line, &lines)
            if (*md_content(*line) != *MD_OPEN)
                md_paragraph(md, *line, parent);
        return;
    }
    md->depth++;
    while (b.at < lines.count) {
        read_block(&b);
        add_footnotes(md, parent);
    }
    md->depth--;
}
