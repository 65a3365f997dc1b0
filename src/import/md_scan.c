#include "import/md_scan.h"

#include "text/unicode.h"

#include <ctype.h>
#include <string.h>

enum { MIN_MARKS = 3, OPEN_LIMIT = 64, MARGIN_LIMIT = 120 };

static void add_line(struct scan *scan, const char *line)
{
    struct buf *out = &scan->out;
    size_t start = out->length;
    while (start > 0 && strchr(" \t>", out->bytes[start - 1]))
        start--;
    if (start == 0 || out->bytes[start - 1] == '\n')
        buf_truncate(out, start);
    else
        buf_putc(out, '\n');
    buf_printf(out, "%s%s\n%s", scan->margin, line, scan->margin);
}

bool scan_starts_line(const struct scan *scan)
{
    size_t start = scan->out.length;
    while (start > 0 && scan->out.length - start < MARGIN_LIMIT &&
           strchr(" \t>", scan->out.bytes[start - 1]))
        start--;
    return start == 0 || scan->out.bytes[start - 1] == '\n';
}

void scan_open(struct scan *scan, const char *name, const char *kind, const char *title)
{
    struct arena *arena = scan->md->arena;
    if (scan->open.count >= OPEN_LIMIT)
        return;
    char *line = arena_printf(arena, MD_OPEN "%s" MD_FIELD "%s", kind, title ? title : "");
    for (char *end = line; (end = strchr(end, '\n'));)
        *end = ' ';
    add_line(scan, line);
    strings_add(arena, &scan->open, name);
}

bool scan_close(struct scan *scan, const char *name)
{
    if (!strings_has(&scan->open, name))
        return false;
    do
        add_line(scan, MD_CLOSE);
    while (!str_eq(scan->open.items[--scan->open.count], name));
    return true;
}

void scan_fence(struct scan *scan, const char *info, const char *start, const char *end)
{
    static const char fence[] = "~~~~~~~~~~~~~~~~~~~~~~~";
    struct arena *arena = scan->md->arena;
    struct strings lines = str_lines(arena, arena_copy(arena, start, (size_t)(end - start)));
    md_align(&lines);
    add_line(scan, arena_printf(arena, "%s %s", fence, info));
    VEC_EACH (line, &lines)
        buf_printf(&scan->out, "%s\n%s", *line, scan->margin);
    add_line(scan, fence);
}

/* Pandoc's {.callout-note title="..."}, or a bare class. */
static void open_div(struct scan *scan, const char *attributes)
{
    struct md *md = scan->md;
    const char *kind = strstr(attributes, "callout-");
    if (kind)
        kind = str_until(md->arena, kind, " }");
    else if (strstr(attributes, "panel-tabset"))
        kind = "tabset";
    else
        kind = strstr(attributes, ".hidden") ? "hidden" : "group";
    scan_open(scan, ":", kind, md_attribute(md, attributes, "title"));
}

/* ":::kind title" in all its spellings, and PyMdown's "/// kind | title". */
static bool read_marks(struct scan *scan, const char *content)
{
    struct md *md = scan->md;
    const char *name = *content == '/' ? "/" : ":";
    const size_t marks = strspn(content, name);
    if (marks < MIN_MARKS)
        return false;
    const char *rest = md_content(content + marks);
    if (!*rest)
        return scan_close(scan, name) || *content == ':';
    if (*rest == '{' ? !isalpha((unsigned char)rest[1]) || strchr(rest, '=')
                     : !!str_after(rest, "panel-")) {
        open_div(scan, rest);
        return true;
    }
    rest += *rest == '{';
    const char *kind = str_until(md->arena, rest, " \t[{}|:");
    const char *title = md_content(rest + strlen(kind) + (rest[strlen(kind)] == '}'));
    if (!isalpha((unsigned char)*kind) || (*content == '/' && *title && *title != '|'))
        return false;
    const char *end = str_ends(title, ":::") ? strstr(title, ":::") : NULL;
    if (*title == '[' && strrchr(title, ']'))
        title = md_between(md, title + 1, strrchr(title, ']'));
    else if (*title == '{')
        title = md_attribute(md, title, "title");
    else
        title = md_between(md, title + (*title == '|'), end ? end : title + strlen(title));
    scan_open(scan, name, kind, title);
    if (end)
        scan_close(scan, name);
    return true;
}

static const char *next_line(const char *at)
{
    at += strcspn(at, "\n");
    return at + (*at == '\n');
}

static bool is_blank(const char *line)
{
    return !*md_content(line) || *md_content(line) == '\n';
}

/* Notes "[label]: address" or a footnote, drops an abbreviation, and gives the line after it. */
static const char *read_definition(struct md *md, const char *content, const char *next)
{
    const char *label = str_after(content + (*content == '*'), "[");
    const char *end = label ? strchr(label, ']') : NULL;
    if (!end || end[1] != ':' || end == label)
        return NULL;
    const char *value = md_content(end + 2);
    label = md_between(md, label, end);
    if (*label == '^') {
        struct buf text = {.arena = md->arena};
        md_join(&text, value);
        for (bool follows = true; *next; next = next_line(next)) {
            if (!is_blank(next) && md_indent(next) < 2 && (!follows || strchr("[#", *next)))
                break;
            follows = !is_blank(next);
            md_join(&text, str_until(md->arena, next, "\n"));
        }
        map_put(&md->footnotes, label + 1)->value = buf_text(&text);
    } else if (*content == '[') {
        const char *title = md_content(value + strcspn(value, " \t"));
        if (!*value || (*title && !strchr("\"'(", *title)))
            return NULL;
        map_put(&md->links, unicode_fold(md->arena, label))->value =
            str_until(md->arena, value + (*value == '<'), " \t>");
    }
    return next;
}

/* MDX's import and export run to a blank line. */
static const char *skip_script(struct md *md, const char *content, const char *next)
{
    const bool imports = str_after(content, "import ") &&
                         (strstr(content, " from '") || strstr(content, " from \"") ||
                          (md->is_mdx && strpbrk(content, "{'\"")));
    const bool exports = md->is_mdx && (str_after(content, "export const ") ||
                                        str_after(content, "export function ") ||
                                        str_after(content, "export default "));
    if (!imports && !exports)
        return NULL;
    if (imports && strpbrk(content, "'\""))
        return next;
    while (*next && !(is_blank(next) && !md_indent(next_line(next))))
        next = next_line(next);
    return next;
}

/* Copies a line, in which a comment or a tag may run over several, and gives the next. */
static const char *read_text(struct scan *scan, const char *at)
{
    while (*at && *at != '\n') {
        const char *rest = NULL;
        if (*at == '<')
            rest = scan_tag(scan, at);
        else if (*at == '{')
            rest = scan_template(scan, at);
        if (!rest) {
            rest = *at == '`' ? md_skip_code(scan->md, at)
                              : at + 1 + (at[0] == '\\' && ispunct((unsigned char)at[1]));
            rest += strcspn(rest, "<{`\\\n");
            buf_add(&scan->out, at, (size_t)(rest - at));
        }
        at = rest;
    }
    buf_putc(&scan->out, '\n');
    return at + (*at == '\n');
}

/* Docusaurus lets the ::: of an admonition close a fence in it, and so authors leave theirs open.
 */
static bool closes_admonition(const struct scan *scan, const char *line)
{
    const char *marks = md_content(line);
    return (scan->md->is_mdx || scan->md->draft->generator == GENERATOR_DOCUSAURUS) &&
           strings_has(&scan->open, ":") && md_indent(line) <= strlen(scan->margin) &&
           strspn(marks, ":") >= MIN_MARKS && is_blank(marks + strspn(marks, ":"));
}

/* Copies a fenced block and gives the line after it. One in a quote ends with the quote. */
static const char *copy_fence(struct scan *scan, const char *line, const char *opening)
{
    const bool is_quoted = strchr(scan->margin, '>') != NULL;
    const char *at = next_line(line);
    for (bool is_closed = false; *at && !is_closed; at = next_line(at)) {
        if (is_quoted && is_blank(at))
            break;
        if (closes_admonition(scan, at)) {
            buf_printf(&scan->out, "%.*s%s%.*s\n", (int)(at - line), line, scan->margin,
                       (int)md_fence(opening), opening);
            return at;
        }
        is_closed = md_closes_fence(at + strspn(at, is_quoted ? " \t>" : " \t"), opening);
    }
    buf_add(&scan->out, line, (size_t)(at - line));
    return at;
}

static const char *read_line(struct scan *scan, const char *line)
{
    struct md *md = scan->md;
    const size_t margin = strspn(line, " \t>");
    const char *next = next_line(line);
    const char *content = md_between(md, line + margin, next);
    const size_t marker = md_list_marker(content);
    const char *item = md_content(content + marker);
    scan->margin = arena_printf(md->arena, "%.*s%*s", margin < MARGIN_LIMIT ? (int)margin : 0, line,
                                marker ? (int)marker + 1 : 0, "");
    scan->is_one_line = *content && (strchr("#|", *content) || strstr(content, " | "));
    if (md_fence(item))
        return copy_fence(scan, line, item);
    const char *rest = margin ? NULL : skip_script(md, content, next);
    if (!rest && margin < 4)
        rest = read_definition(md, content, next);
    if (rest || read_marks(scan, content)) {
        buf_putc(&scan->out, '\n');
        return rest ? rest : next;
    }
    return read_text(scan, line);
}

struct strings md_scan(struct md *md, const char *text)
{
    struct scan scan = {.md = md, .out = {.arena = md->arena, .limit = 4 * IMPORT_FILE_LIMIT}};
    while (*text)
        text = read_line(&scan, text);
    return str_lines(md->arena, buf_text(&scan.out));
}
