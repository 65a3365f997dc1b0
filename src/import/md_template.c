/* The shortcodes of Hugo and Quarto, the statements of Jinja and Liquid, and comments in braces. */
#include "import/md_scan.h"
#include "import/tree.h"

#include <string.h>

/* The start of {{< /name >}}, or NULL if the shortcode stands alone. */
static const char *find_closing(struct md *md, const char *text, const char *name)
{
    for (const char *at = text; (at = md_find(md, at, "{{", SIZE_MAX)); at += 2) {
        const char *start = at + 2 + strspn(at + 2, "<% ");
        const char *rest = str_after(start + strspn(start, "/ "), name);
        if (rest && *rest && strchr(" \n>%", *rest)) {
            md->wasted += (size_t)(at - text);
            return *start == '/' ? at : NULL;
        }
    }
    md->wasted += md->wasted < MD_PATIENCE ? strlen(text) : 0;
    return NULL;
}

static const char *first_attribute(struct md *md, const char *arguments, const char *names)
{
    const struct strings list = str_split(md->arena, names, " ");
    const char *value = NULL;
    for (size_t i = 0; !value && i < list.count; i++)
        value = md_attribute(md, arguments, list.items[i]);
    return value;
}

static void open_shortcode(struct scan *scan, const char *name, const char *arguments)
{
    struct md *md = scan->md;
    const char *first = md_argument(md, arguments);
    const char *kind = first_attribute(md, arguments, "type color style theme context");
    const char *title = first_attribute(md, arguments, "title header name tabName label summary");
    if (md_is_one_of(name, "details expand collapse accordion-item faq")) {
        scan_open(scan, name, "details", title ? title : first);
    } else if (md_is_one_of(name, "tab tabitem panel card")) {
        scan_open(scan, name, "tab", title ? title : first);
    } else if (md_is_one_of(name, "notice alert hint callout admonition pageinfo")) {
        kind = kind ? kind : first;
        const char *second = first ? strchr(arguments + 1, '"') : NULL;
        title = title || !second || *arguments == '"' ? title : md_argument(md, second);
        scan_open(scan, name, tree_is_admonition(kind) ? kind : "note", title);
    } else {
        scan_open(scan, name, str_eq(name, "comment") || tree_is_admonition(name) ? name : "<div",
                  title);
    }
}

/* A shortcode of the site's own making, inside a sentence, stands for words that are not known. */
static const char *stand_in(const struct scan *scan, const char *name, const char *rest)
{
    const bool is_alone =
        scan_starts_line(scan) && (!*md_content(rest) || *md_content(rest) == '\n');
    return is_alone || md_is_one_of(
                           name, "figure img image youtube video icon fa iconify br button badge")
               ? NULL
               : arena_printf(scan->md->arena, "{{ %s }}", name);
}

static const char *read_shortcode(struct scan *scan, const char *at)
{
    struct md *md = scan->md;
    const char *end = md_find(md, at + 3, at[2] == '<' ? ">}}" : "%}}", MD_NEAR);
    if (!end)
        return NULL;
    const char *rest = end + 3;
    const char *inside = md_between(md, at + 3, end);
    const char *name = str_until(md->arena, inside + strspn(inside, "/ "), " \n");
    const char *arguments = md_content(inside + strspn(inside, "/ ") + strlen(name));
    const char *first = md_argument(md, arguments);
    const char *value = NULL;
    if (*inside == '/') {
        if (!scan->is_one_line)
            scan_close(scan, name);
    } else if (md_is_one_of(name, "ref relref kbd")) {
        value = first;
    } else if (md_is_one_of(name, "param var meta")) {
        value = first ? md_variable(md, first) : NULL;
        value = value ? value : arena_printf(md->arena, "{{ %s }}", first ? first : name);

    } else if (!scan->is_one_line && !str_ends(inside, "/")) {
        const char *closing = find_closing(md, rest, name);
        const char *language = md_attribute(md, arguments, "lang");
        const bool is_code = md_is_one_of(name, "code code-snippet codeblock") ||
                             (first && str_eq(name, "highlight")) ||
                             (language && !str_eq(md_attribute(md, arguments, "text"), "true"));
        if (closing && is_code && !md_fence(rest + strspn(rest, " \n"))) {
            language = language ? language : first;
            scan_fence(scan, language ? str_until(md->arena, language, " \n") : "", rest, closing);
            return closing;
        }
        if (closing)
            open_shortcode(scan, name, arguments);
        else
            value = stand_in(scan, name, rest);
    } else if (!find_closing(md, rest, name)) {
        value = stand_in(scan, name, rest);
    }
    buf_puts(&scan->out, value ? value : "");
    return rest;
}

static const char *read_statement(struct scan *scan, const char *at)
{
    struct md *md = scan->md;
    const char *end = md_find(md, at + 2, "%}", MD_NEAR);
    if (!end)
        return NULL;
    const char *inside = md_between(md, at + 2 + (at[2] == '-'), end);
    const char *name = str_until(md->arena, inside, " \n");
    const char *content = md_attribute(md, inside, "content");
    const char *rest = end + 2;
    if (md_is_one_of(name, "macro comment highlight")) {
        const char *closing = md_find(md, rest, arena_printf(md->arena, "end%s", name), SIZE_MAX);
        while (closing && closing > rest && *closing != '{')
            closing--;
        if (closing && str_eq(name, "highlight"))
            scan_fence(scan, str_until(md->arena, md_content(inside + strlen(name)), " \n"), rest,
                       closing);
        return closing ? closing : rest;
    }
    if (str_eq(name, "include") && content && !scan->is_one_line) {
        scan_open(scan, name, str_until(md->arena, md_content(inside + strlen(name)), " .\n"),
                  NULL);
        buf_puts(&scan->out, content);
        scan_close(scan, name);
    }
    return rest;
}

const char *scan_template(struct scan *scan, const char *at)
{
    static const char *const comments[][2] = {
        {"{/*", "*/}"},      {"{{/*", "*/}}"}, {"{::comment}", "{:/comment}"},
        {"{{#title ", "}}"}, {"{' '}", ""},    {"{\" \"}", ""}};
    for (size_t i = 0; i < COUNT_OF(comments); i++) {
        const char *rest = str_after(at, comments[i][0]);
        /* In MDX a comment may hold the anchor of a heading, which md_blocks reads. */
        if (rest && scan->is_one_line && str_after(rest, " #"))
            return NULL;
        if (rest && !*comments[i][1])
            buf_putc(&scan->out, ' ');
        if (rest && *comments[i][1])
            return str_after(md_find(scan->md, rest, comments[i][1], SIZE_MAX), comments[i][1]);
        if (rest)
            return rest;
    }
    if (str_after(at, "{# ") || str_after(at, "{#\n") || str_after(at, "{#-"))
        return str_after(md_find(scan->md, at + 2, "#}", 10 * MD_NEAR), "#}");
    if (str_after(at, "{{<") || str_after(at, "{{%"))
        return read_shortcode(scan, at);
    return at[1] == '%' ? read_statement(scan, at) : NULL;
}
