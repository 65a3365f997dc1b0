#include "import/html.h"
#include "import/md.h"
#include "import/rst.h"
#include "import/tree.h"
#include "text/unicode.h"

#include <ctype.h>
#include <string.h>

static const char transparent[] =
    "group div center section figure figcaption p article main header footer tabs tabset tab-set "
    "tabitem tab tab-item group-tab grid grid-item grid-item-card card container only margin "
    "sidebar table caption columns column html glossary mdx-code-block";
static const char unseen[] = "hidden comment toctree toc contents index meta image raw mermaid dot "
                             "bibliography tableofcontents youtube video =latex =tex ojs";
static const char code[] = "code code-block code-cell sourcecode math prompt parsed-literal";
static const char folded[] = "details dropdown toggle collapse accordion";

/* Takes MyST's options, ":name: value" or a block of YAML, off the top, and gives them. */
static const char *take_options(struct md *md, struct strings *lines)
{
    struct buf options = {.arena = md->arena};
    const bool is_yaml = lines->count && str_eq(lines->items[0], "---");
    for (bool is_over = false; lines->count && !is_over; lines->items++, lines->count--) {
        const char *line = md_content(lines->items[0]);
        const char *colon = *line == ':' ? strchr(line + 1, ':') : NULL;
        const bool is_option = colon && isalpha((unsigned char)line[1]) &&
                               !memchr(line, ' ', (size_t)(colon - line)) &&
                               !memchr(line, '_', (size_t)(colon - line)) &&
                               (!colon[1] || colon[1] == ' ');
        if (!is_yaml && !is_option && (*line || options.length))
            break;
        is_over = is_yaml && options.length && str_eq(line, "---");
        buf_printf(&options, "%s%s", line, *line ? "\n" : "");
    }
    return buf_text(&options);
}

/* The rows of a list-table are a list of lists. */
static void add_list_table(struct md *md, struct strings lines, struct doc *parent)
{
    struct doc *holder = doc_add(md->arena, NULL, DOC_GROUP);
    md_blocks(md, lines, holder);
    if (!holder->children.count)
        return;
    struct doc *table = doc_add(md->arena, parent, DOC_TABLE);
    VEC_EACH (item, &holder->children.items[0]->children) {
        struct doc *row = doc_add(md->arena, table, DOC_ROW);
        VEC_EACH (cells, &(*item)->children)
            VEC_EACH (cell, &(*cells)->children)
                tree_leaf(md->arena, doc_add(md->arena, row, DOC_PARAGRAPH), DOC_TEXT,
                          tree_text(md->arena, *cell));
    }
}

static void add_included(struct md *md, const char *target, bool is_code, struct doc *parent)
{
    const char *text = draft_include(md->draft, target);
    if (!text)
        return;
    if (is_code)
        tree_code(md->arena, parent, NULL, md_clean(md->arena, text));
    else
        md_read(md, md_after_front_matter(text), parent);
    draft_include_end(md->draft);
}

/* Quarto titles a callout, and each tab of a set, with a heading. */
static const char *take_heading(struct strings *lines)
{
    size_t first = 0;
    while (first < lines->count && !*md_content(lines->items[first]))
        first++;
    if (first == lines->count || *lines->items[first] != '#')
        return "";
    const char *title = lines->items[first] + strspn(lines->items[first], "# ");
    lines->items[first] = "";
    return title;
}

static void add_tabs(struct md *md, struct strings lines, struct doc *parent)
{
    struct doc *tabs = doc_add(md->arena, parent, DOC_GROUP);
    md_blocks(md, lines, tabs);
    VEC_EACH (child, &tabs->children) {
        if ((*child)->kind != DOC_HEADING)
            continue;
        struct doc *label = *child;
        label->kind = DOC_STRONG;
        label->info = "";
        *child = doc_add(md->arena, NULL, DOC_PARAGRAPH);
        *VEC_ADD(md->arena, &(*child)->children) = label;
    }
}

/* Whether `kind` is a directive that holds something other than blocks, which it has added. */
static bool add_special(struct md *md, const char *kind, const char *argument, struct strings lines,
                        struct doc *parent)
{
    if (md_is_one_of(kind, code) || str_eq(kind, "csv-table")) {
        md_align(&lines);
        tree_code(md->arena, parent, str_eq(kind, "csv-table") ? "text" : argument,
                  strings_join(md->arena, &lines, "\n"));
    } else if (md_is_one_of(kind, "include literalinclude")) {
        add_included(md, argument, *kind == 'l', parent);
    } else if (str_eq(kind, "list-table")) {
        tree_label(md->arena, parent, md_plain(md, argument));
        add_list_table(md, lines, parent);
    } else if (str_eq(kind, "tabset")) {
        add_tabs(md, lines, parent);
    } else {
        return md_is_one_of(kind, unseen);
    }
    return true;
}

void md_wrapper(struct md *md, const char *kind, const char *title, struct strings lines,
                struct doc *parent)
{
    struct arena *arena = md->arena;
    const bool is_html = *kind == '<';
    const bool was_layout = md->indent_is_layout;
    bool is_folded = *kind == '?';
    kind = unicode_fold(arena, kind + (is_html || is_folded));
    if (str_after(kind, "callout-")) {
        kind = str_after(kind, "callout-");
        title = *title ? title : take_heading(&lines);
    }
    const char *options = str_eq(kind, "blockquote") ? "" : take_options(md, &lines);
    is_folded |= md_is_one_of(kind, folded) || strstr(options, "dropdown");
    if (!is_html && add_special(md, kind, title, lines, parent))
        return;
    if (is_html && str_eq(kind, "summary"))
        kind = "group";
    const bool has_title = !md_is_one_of(kind, "figure only container grid grid-item html");
    const char *plain = has_title ? md_plain(md, title) : "";
    if (is_folded && tree_suits_entry(md->arena, md->draft->path, kind, plain)) {
        struct doc *heading = NULL;
        parent = tree_entry(arena, parent, NULL, &heading);
        tree_leaf(arena, heading, DOC_TEXT, plain);
    } else if (md_is_one_of(kind, transparent) || md_is_one_of(kind, folded) ||
               (is_html && !tree_is_admonition(kind) && !str_eq(kind, "blockquote"))) {
        tree_label(arena, parent, plain);
    } else {
        parent = tree_admonition(arena, parent, kind, plain, md->draft->lang);
    }
    md->indent_is_layout = md->is_mdx || is_html;
    md_blocks(md, lines, parent);
    md->indent_is_layout = was_layout;
}

/* Markdown inside HTML is meant as such wherever a generator allows it. */
static void read_inner_markdown(struct md *md, struct doc *doc)
{
    if (doc->kind == DOC_TEXT && (strstr(doc->text, "**") || strstr(doc->text, "](") ||
                                  strstr(doc->text, "{{") || strchr(doc->text, '`'))) {
        const char *text = doc->text;
        *doc = (struct doc){.kind = DOC_EMPHASIS, .text = "", .info = ""};
        tree_leaf(md->arena, doc, DOC_TEXT, *text == ' ' ? " " : "");
        md_inlines(md, text, doc);
        tree_leaf(md->arena, doc, DOC_TEXT, str_ends(text, " ") ? " " : "");
        return;
    }
    VEC_EACH (child, &doc->children)
        read_inner_markdown(md, *child);
}

/* Options of a Quarto cell, Docusaurus' marks, and Jinja's guards. */
static bool is_hidden_in_code(const char *line, const char *info)
{
    const char *content = md_content(line);
    return (*info == '{' && str_after(line, "#|")) || str_ends(line, " highlight-next-line") ||
           str_ends(line, " highlight-start") || str_ends(line, " highlight-end") ||
           str_eq(content, "{% raw %}") || str_eq(content, "{% endraw %}");
}

/* Hugo runs shortcodes also in code. Their values are not known, so they become <placeholders>. */
static const char *without_shortcodes(struct md *md, const char *line)
{
    struct buf text = {.arena = md->arena};
    for (const char *start, *end; (start = strstr(line, "{{")) && start[2] &&
                                  strchr("<%", start[2]) && (end = strstr(start, "}}"));
         line = end + 2) {
        buf_add(&text, line, (size_t)(start - line));
        buf_printf(&text, "<%s>",
                   str_until(md->arena, start + 2 + strspn(start + 2, "<%/* "), " >%}"));
    }
    buf_puts(&text, line);
    return buf_text(&text);
}

static void add_code(struct md *md, const char *info, struct strings lines, struct doc *parent)
{
    struct arena *arena = md->arena;
    const char *language = str_until(arena, info + strspn(info, "{. "), " ,{}:=");
    const char *title = md_attribute(md, info, "title");
    struct buf text = {.arena = arena};
    md_align(&lines);
    VEC_EACH (line, &lines) {
        if (is_hidden_in_code(*line, info))
            continue;
        if (md->draft->generator == GENERATOR_HUGO)
            *line = without_shortcodes(md, *line);
        /* Material numbers its notes on a line as in "# (1)!". */
        const char *note = str_ends(*line, ")!") ? strstr(*line, "# (") : NULL;
        buf_add(&text, *line, note ? (size_t)(note - *line) : strlen(*line));
        buf_putc(&text, '\n');
    }
    tree_label(arena, parent, title ? title : md_attribute(md, info, "filename"));
    tree_code(arena, parent, md_attribute(md, info, language) ? "" : unicode_fold(arena, language),
              buf_text(&text));
}

void md_fenced(struct md *md, const char *info, struct strings lines, struct doc *parent)
{
    struct arena *arena = md->arena;
    const char *name = str_until(arena, info + (*info == '{'), " }");
    const char *rest = md_content(info + strcspn(info, *info == '{' ? "}" : " "));
    if (str_eq(name, "admonish")) {
        const char *kind = md_argument(md, rest);
        const char *title = md_attribute(md, rest, "title");
        if (!title && strchr(rest, '"') && !strchr(rest, '='))
            title = md_argument(md, strchr(rest, '"'));
        const bool folds = keys_is_true(md_attribute(md, rest, "collapsible"));
        md_wrapper(md, arena_printf(arena, "%s%s", folds ? "?" : "", kind ? kind : "note"),
                   title ? title : "", md_scan(md, strings_join(arena, &lines, "\n")), parent);
    } else if (str_eq(name, "=html") || (str_eq(name, "raw") && strstr(rest, "html"))) {
        struct doc *group = doc_add(arena, parent, DOC_GROUP);
        html_read(md->draft, group, 2 * md->depth, strings_join(arena, &lines, "\n"));
        read_inner_markdown(md, group);
    } else if (str_eq(name, "mdx-code-block") || str_eq(name, "mermaid")) {
        return;
    } else if (*info == '{' && str_eq(name, "eval-rst")) {
        rst_read(md->draft, parent, 2 * md->depth, strings_join(arena, &lines, "\n"));
    } else if (*info == '{' && *rest == '}' &&
               (md_is_one_of(name, code) || md_is_one_of(name, unseen))) {
        md_wrapper(md, name, str_trim(arena, rest + 1), lines, parent);
    } else if (*info == '{' && *rest == '}' && isalpha((unsigned char)*name) &&
               md->draft->generator != GENERATOR_QUARTO &&
               !md_is_one_of(str_until(arena, name, ","), "r R python bash sh julia sql")) {
        md_wrapper(md, name, str_trim(arena, rest + 1),
                   md_scan(md, strings_join(arena, &lines, "\n")), parent);
    } else {
        add_code(md, info, lines, parent);
    }
}
