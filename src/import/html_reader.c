/* Elements into a tree. One that the table does not name is just its content. */
#include "import/html_reader.h"
#include "import/html_content.h"
#include "import/tree.h"
#include "text/unicode.h"
#include "web/address.h"

#include <string.h>

enum { DEEPEST_BLOCK = DOC_MAX_DEPTH - 8 }; /* leaves room for a table and its inlines */

#define BOX_TITLES                                                                   \
    " .admonition-title .callout-header .sidebar-title .topic-title .alert-heading " \
    ".starlight-aside__title "

static void read_element(struct html_reader *reader, const struct element *element);

void html_read_children(struct html_reader *reader, const struct element *element)
{
    VEC_EACH (child, &element->children)
        read_element(reader, *child);
}

/* Reads all the children but `skipped` into another flow. */
static void divert(struct html_reader *reader, const struct element *element,
                   const struct element *skipped, struct flow *flow)
{
    struct flow *outer = reader->flow;
    reader->flow = flow;
    reader->depth += 2;
    VEC_EACH (child, &element->children)
        if (*child != skipped)
            read_element(reader, *child);
    reader->depth -= 2;
    reader->flow = outer;
}

void html_read_blocks(struct html_reader *reader, const struct element *element, struct doc *parent)
{
    divert(reader, element, NULL, &(struct flow){.arena = reader->arena, .parent = parent});
}

/* Reads it as the inlines of `line`, which it returns. */
static struct doc *html_read_line(struct html_reader *reader, const struct element *element,
                                  struct doc *line)
{
    divert(reader, element, NULL, &(struct flow){.arena = reader->arena, .line = line});
    return line;
}

const char *html_read_text(struct html_reader *reader, const struct element *element)
{
    struct doc *line = doc_add(reader->arena, NULL, DOC_PARAGRAPH);
    return element ? tree_text(reader->arena, html_read_line(reader, element, line)) : "";
}

static const char *own_id(const struct element *element)
{
    const char *id = element_attribute(element, "id");
    id = str_empty(id) && element_is(element, " a ") ? element_attribute(element, "name") : id;
    return str_empty(id) ? NULL : id;
}

/* Wikis put the id on a span or a link inside the heading; the last is the readable one. */
static const char *id_in(const struct element *element)
{
    const char *id = own_id(element);
    for (size_t i = element->children.count; !id && i-- > 0;)
        id = id_in(element->children.items[i]);
    return id;
}

static const char *take_anchor(struct html_reader *reader, const struct element *element)
{
    const char *id = id_in(element);
    id = id ? id : reader->anchor;
    reader->anchor = NULL;
    return id ? unicode_printable(reader->arena, id) : "";
}

static void read_heading(struct html_reader *reader, const struct element *element)
{
    const char *anchor = take_anchor(reader, element);
    tree_leaf(reader->arena,
              tree_heading(reader->arena, reader->flow->parent, element->name[1] - '0', anchor),
              DOC_TEXT, html_read_text(reader, element));
}

static void read_styled(struct html_reader *reader, const struct element *element, struct span span)
{
    flow_open(reader->flow, &span);
    html_read_children(reader, element);
    flow_close(reader->flow, &span);
}

static void read_strong(struct html_reader *reader, const struct element *element)
{
    read_styled(reader, element, (struct span){.kind = DOC_STRONG});
}

static void read_emphasis(struct html_reader *reader, const struct element *element)
{
    read_styled(reader, element, (struct span){.kind = DOC_EMPHASIS});
}

static void read_link(struct html_reader *reader, const struct element *element)
{
    struct arena *arena = reader->arena;
    const char *target = element_attribute(element, "href");
    const char *url = reader->draft->url;
    struct address page;
    struct address address;
    if (!target || *target == '#' || str_after(target, "mailto:"))
        target = str_after(target, "mailto:") ? target : NULL;
    else if (address_read(arena, url && address_read(arena, NULL, url, &page) ? &page : NULL,
                          target, &address))
        target = arena_printf(arena, "%s%s", address_shown(arena, &address), address.fragment);
    else
        target = NULL;
    if (target)
        read_styled(reader, element, (struct span){.kind = DOC_LINK, .address = target});
    else
        html_read_children(reader, element);
}

static void read_literal(struct html_reader *reader, const struct element *element)
{
    if (element_find(element, " pre "))
        html_read_children(reader, element);
    else if (element_find(element, " br ") && reader->flow->parent && !reader->flow->line)
        html_read_code(reader, element);
    else
        flow_add(reader->flow, DOC_CODE, html_code_text(reader->arena, element));
}

/* So that 10<sup>6</sup> does not become 106. */
static void read_raised(struct html_reader *reader, const struct element *element)
{
    const char *text = element_text(reader->arena, element);
    if (*text && strchr("0123456789-", *text))
        flow_add(reader->flow, DOC_TEXT, "^");
    html_read_children(reader, element);
}

static void read_formula(struct html_reader *reader, const struct element *element)
{
    const char *text = element_text(reader->arena, element);
    const size_t length = strlen(text);
    if (length >= 4 && (str_after(text, "\\(") || str_after(text, "\\[")))
        text = arena_copy(reader->arena, text + 2, length - 4);
    flow_add(reader->flow, DOC_CODE, text);
}

/* In a cell or as an emoji a picture stands for a word. Elsewhere its description is noise. */
static void read_image(struct html_reader *reader, const struct element *element)
{
    const char *words = element_attribute(element, "alt");
    if (words && !strchr(words, '.') &&
        (reader->is_in_cell || element_is(element, " .emoji .twemoji .emojione ")))
        flow_add(reader->flow, DOC_TEXT, words);
}

static void read_list(struct html_reader *reader, const struct element *element)
{
    struct arena *arena = reader->arena;
    const bool is_numbered = str_eq(element->name, "ol");
    struct doc *list = doc_add(arena, NULL, is_numbered ? DOC_NUMBERED : DOC_BULLETS);
    const char *start = element_attribute(element, "start");
    list->info = is_numbered ? arena_strdup(arena, start ? start : "1") : "";
    struct doc *item = NULL;
    VEC_EACH (child, &element->children) {
        if (!(*child)->letters)
            continue;
        if (!item || element_is(*child, " li "))
            item = doc_add(arena, list, DOC_GROUP);
        html_read_blocks(reader, &(struct element){.children = {child, 1}}, item);
    }
    if (item)
        *VEC_ADD(arena, &reader->flow->parent->children) = list;
}

static void read_quote(struct html_reader *reader, const struct element *element)
{
    html_read_blocks(reader, element, doc_add(reader->arena, reader->flow->parent, DOC_QUOTE));
}

/* A term that is a question starts an entry, as in a hand-written FAQ. */
static void read_definitions(struct html_reader *reader, const struct element *element)
{
    struct arena *arena = reader->arena;
    struct doc *entry = NULL;
    VEC_EACH (child, &element->children) {
        const char *term = element_is(*child, " dt ") ? html_read_text(reader, *child) : NULL;
        struct doc *title = NULL;
        if (term && (str_ends(term, "?") || str_ends(term, "？"))) {
            entry = tree_entry(arena, reader->flow->parent, take_anchor(reader, *child), &title);
            tree_leaf(arena, title, DOC_TEXT, term);
        } else if (entry && !term) {
            html_read_blocks(reader, *child, entry);
        } else {
            entry = NULL;
            read_element(reader, *child);
        }
    }
}

static const char *kind_of(struct arena *arena, const struct element *element)
{
    const struct strings words = str_split(arena, element_attribute(element, "class"), " -");
    for (size_t i = words.count; i-- > 0;)
        if (tree_is_admonition(words.items[i]))
            return words.items[i];
    return NULL;
}

static const struct element *title_in(const struct element *box)
{
    VEC_EACH (child, &box->children) {
        const char *classes = element_attribute(*child, "class");
        if (element_is(*child, BOX_TITLES "summary ") || str_after(classes, "admonitionHeading"))
            return *child;
    }
    return NULL;
}

static void read_box(struct html_reader *reader, const struct element *element)
{
    struct arena *arena = reader->arena;
    const struct element *heading = title_in(element);
    const char *title = html_read_text(reader, heading);
    struct doc *box = NULL;
    if (str_eq(element->name, "details") && heading &&
        tree_suits_entry(arena, reader->draft->path, kind_of(arena, element), title)) {
        struct doc *line = NULL;
        box = tree_entry(arena, reader->flow->parent, take_anchor(reader, heading), &line);
        tree_leaf(arena, line, DOC_TEXT, title);
    } else {
        box = tree_admonition(arena, reader->flow->parent, kind_of(arena, element), title,
                              reader->draft->lang);
    }
    divert(reader, element, heading, &(struct flow){.arena = arena, .parent = box});
}

static void read_tab_names(struct html_reader *reader, const struct element *element)
{
    reader->tabs = (struct elements){0};
    element_collect(reader->arena, element, " role=tab label a button li ", &reader->tabs);
}

static void read_tab(struct html_reader *reader, const struct element *element)
{
    struct elements later = reader->tabs;
    if (later.count) {
        tree_label(reader->arena, reader->flow->parent, html_read_text(reader, *later.items++));
        later.count--;
    }
    reader->tabs = (struct elements){0};
    html_read_children(reader, element);
    reader->tabs = later;
}

static const struct rule {
    const char *selectors;
    void (*read)(struct html_reader *reader, const struct element *element);
    bool is_block;
} rules[] = {
    {" .math .arithmatex ", read_formula, false},
    {" code tt kbd samp ", read_literal, false},
    {" a ", read_link, false},
    {" strong b ", read_strong, false},
    {" em i cite var dfn ", read_emphasis, false},
    {" sup ", read_raised, false},
    {" img ", read_image, false},
    {" span font ", html_read_children, false},
    {" h1 h2 h3 h4 h5 h6 ", read_heading, true},
    {" pre xmp ", html_read_code, true},
    {" table ", html_read_table, true},
    {HTML_TAB_LISTS, read_tab_names, true},
    {HTML_TAB_PANELS, read_tab, true},
    {" ul ol menu ", read_list, true},
    {" dl ", read_definitions, true},
    {" details aside .admonition .theme-admonition .alert .callout ", read_box, true},
    {" blockquote dd ", read_quote, true},
    {" dt label button caption summary legend .rubric .code-block-caption .filename "
     ".sd-card-title ",
     read_strong, true},
    {" p div section article main header footer nav li tr td th br hr figure figcaption address "
     "center form fieldset body ",
     html_read_children, true},
};

static void read_element(struct html_reader *reader, const struct element *element)
{
    if (element->text) {
        flow_add(reader->flow, DOC_TEXT, element->text);
        reader->anchor = element->letters ? NULL : reader->anchor;
        return;
    }
    /* A section's own id comes before those of the labels at its start. */
    const bool is_section = element_is(element, " section .section details ");
    if (own_id(element) && (is_section || (!reader->anchor && !element->letters)))
        reader->anchor = own_id(element);
    const struct rule *rule = rules;
    while (rule < rules + COUNT_OF(rules) && !element_is(element, rule->selectors))
        rule++;
    if (rule == rules + COUNT_OF(rules)) {
        html_read_children(reader, element);
    } else if (!rule->is_block) {
        rule->read(reader, element);
    } else {
        flow_break(reader->flow);
        const bool has_room = reader->flow->parent && reader->depth < DEEPEST_BLOCK;
        (has_room ? rule->read : html_read_children)(reader, element);
        flow_break(reader->flow);
    }
}

void html_read_element(struct draft *draft, struct flow *flow, int depth,
                       const struct element *element)
{
    struct html_reader reader = {
        .draft = draft, .arena = draft->arena, .flow = flow, .depth = depth};
    html_read_children(&reader, element);
}
