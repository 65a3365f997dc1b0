/* HTML and MDX components in Markdown: wrappers become marks, whole structures go to the HTML
 * reader, and the tags of running text are left for md_inlines. */
#include "import/md_scan.h"
#include "import/tree.h"

#include <ctype.h>
#include <string.h>

static const char wrappers[] = "div center section figure figcaption p blockquote aside article "
                               "main header footer details summary";
static const char structures[] = "table ul ol dl pre h1 h2 h3 h4 h5 h6";
static const char unseen[] = "script style iframe svg video audio form noscript nav button head";

struct tag {
    const char *name; /* in lower case, unless it is a component */
    const char *attributes;
    const char *end;
    bool is_closing;
    bool is_empty; /* <name /> */
};

/* The `>` that ends a tag, past quotes and JSX braces; or NULL. */
static const char *tag_end(struct md *md, const char *start)
{
    const char *at = start;
    char quote = 0;
    for (int braces = 0; md->wasted < MD_PATIENCE && *at && at - start < 2 * MD_NEAR; at++) {
        if (quote)
            quote = (char)(*at == quote ? 0 : quote);
        else if (!braces && (*at == '"' || *at == '\'') && strchr("= ", at[-1]))
            quote = *at;
        else if (*at == '{' || *at == '}')
            braces += *at == '{' ? 1 : -(braces > 0);
        else if (!braces && *at == '>')
            return at;
        else if (!braces && (*at == '<' || (at[0] == '\n' && at[1] == '\n')))
            break;
    }
    md->wasted += (size_t)(at - start);
    return NULL;
}

static bool parse_tag(struct md *md, const char *at, struct tag *tag)
{
    tag->is_closing = at[1] == '/';
    const char *start = at + 1 + tag->is_closing;
    const char *stop = start;
    while (isalnum((unsigned char)*stop))
        stop++;
    const char *end = isalpha((unsigned char)*start) && strchr(" \t\n/>", *stop) && *stop
                          ? tag_end(md, stop)
                          : NULL;
    if (!end)
        return false;
    char *name = arena_copy(md->arena, start, (size_t)(stop - start));
    const bool is_component = isupper((unsigned char)name[0]) && islower((unsigned char)name[1]);
    for (char *letter = name; !is_component && *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    tag->name = name;
    tag->attributes = md_between(md, stop, end);
    tag->is_empty = end[-1] == '/';
    tag->end = end + 1;
    return true;
}

/* The start of the tag that closes `tag`, or NULL. */
static const char *find_closing(struct md *md, const struct tag *tag)
{
    const size_t length = strlen(tag->name);
    const char *at = tag->end;
    for (int depth = 1; (at = md_find(md, at, "<", SIZE_MAX)); at++) {
        const char *name = at + 1 + (at[1] == '/');
        if (strncasecmp(name, tag->name, length) == 0 && name[length] &&
            strchr(" \n>", name[length]))
            depth += at[1] == '/' ? -1 : 1;
        if (!depth)
            return at;
    }
    md->wasted += md->wasted < MD_PATIENCE ? strlen(tag->end) : 0;
    return NULL;
}

static const char *after_tag(const char *at)
{
    at += strcspn(at, ">");
    return at + (*at == '>');
}

/* Bootstrap's alert-warning, MkDocs' "admonition note" and the like; else NULL. */
static const char *admonition_in(struct md *md, const char *classes)
{
    const struct strings words = str_split(md->arena, classes, " -");
    if (!strings_has(&words, "alert") && !strings_has(&words, "admonition") &&
        !strings_has(&words, "callout") && words.count != 1)
        return NULL;
    VEC_EACH (word, &words)
        if (tree_is_admonition(*word) && !str_eq(*word, "admonition"))
            return *word;
    return NULL;
}

static const char *open_wrapper(struct scan *scan, const struct tag *tag)
{
    struct md *md = scan->md;
    const char *rest = tag->end;
    const char *kind = admonition_in(md, md_attribute(md, tag->attributes, "class"));
    const char *title = NULL;
    if (isupper((unsigned char)*tag->name)) {
        static const char *const names[] = {"label", "title", "summary", "value"};
        for (size_t i = 0; !title && i < COUNT_OF(names); i++)
            title = md_attribute(md, tag->attributes, names[i]);
        kind = md_attribute(md, tag->attributes, "type");
        kind = kind ? kind : tag->name;
    }
    struct tag summary;
    const char *next = rest + strspn(rest, " \t\n");
    if (strcasecmp(tag->name, "details") == 0) {
        const char *end =
            *next == '<' && parse_tag(md, next, &summary) && str_eq(summary.name, "summary")
                ? find_closing(md, &summary)
                : NULL;
        kind = "details";
        if (end && strstr(md_between(md, summary.end, end), ":::"))
            end = NULL; /* blocks, not a title */
        title = end ? md_between(md, summary.end, end) : title;
        rest = end ? after_tag(end) : rest;
    }
    if (str_eq(tag->name, "p"))
        scan_close(scan, "p");
    scan_open(scan, tag->name, arena_printf(md->arena, "<%s", kind ? kind : tag->name), title);
    return rest;
}

const char *scan_tag(struct scan *scan, const char *at)
{
    struct md *md = scan->md;
    if (str_after(at, "<!--"))
        return str_after(md_find(md, at + 2, "-->", SIZE_MAX), "-->");
    struct tag tag;
    if (!parse_tag(md, at, &tag))
        return NULL;
    const bool is_component =
        isupper((unsigned char)*tag.name) &&
        (md->is_mdx || md_is_one_of(tag.name, "Tabs TabItem Admonition Details Callout"));
    const bool is_wrapper = is_component || md_is_one_of(tag.name, wrappers);
    const bool is_unseen = md_is_one_of(tag.name, unseen);
    if (tag.is_closing && is_wrapper && !scan->is_one_line && scan_close(scan, tag.name))
        return tag.end;
    if (!tag.is_closing && !tag.is_empty &&
        (is_unseen || (md_is_one_of(tag.name, structures) && !scan->is_one_line))) {
        const char *closing = find_closing(md, &tag);
        if (closing && !is_unseen)
            scan_fence(scan, "{=html}", at, after_tag(closing));
        if (closing)
            return after_tag(closing);
    }
    if (is_wrapper && !tag.is_closing && !tag.is_empty && !scan->is_one_line &&
        scan_starts_line(scan))
        return open_wrapper(scan, &tag);
    if (is_component)
        return tag.end;
    if (!strchr(tag.attributes, '='))
        return NULL;
    /* cmark takes neither JSX nor sloppy attributes for a tag. */
    const char *address = md_attribute(md, tag.attributes, "href");
    if (str_eq(tag.name, "a") && address && !strpbrk(address, "\"\n{")) {
        buf_printf(&scan->out, "<a href=\"%s\">", address);
        return tag.end;
    }
    return md_is_one_of(tag.name, "a img span font div p i input source embed link") &&
                   (strpbrk(tag.attributes, "\n{") || !scan_starts_line(scan) ||
                    md_indent(scan->margin) < 4)
               ? tag.end
               : NULL;
}
