/* Directives. One that the table does not name shows its argument as a title, then its content. */
#include "import/html.h"
#include "import/rst_reader.h"
#include "import/tree.h"

#include <string.h>

const char *rst_option(const struct rst_directive *directive, const char *name)
{
    VEC_EACH (option, &directive->options)
        if (str_eq(option->key, name))
            return option->value;
    return NULL;
}

static const char *content_of(struct rst_reader *reader, const struct rst_directive *directive)
{
    const struct strings lines =
        rst_dedent(reader->arena, &directive->content, 0, directive->content.count);
    return strings_join(reader->arena, &lines, "\n");
}

static void read_content(struct rst_reader *reader, const struct rst_directive *directive,
                         struct doc *parent)
{
    rst_read_blocks(reader, &directive->content, parent);
}

static void read_titled(struct rst_reader *reader, const struct rst_directive *directive,
                        struct doc *parent)
{
    tree_label(reader->arena, parent, rst_plain(reader, directive->argument));
    read_content(reader, directive, parent);
}

static void read_admonition(struct rst_reader *reader, const struct rst_directive *directive,
                            struct doc *parent)
{
    read_content(reader, directive,
                 tree_admonition(reader->arena, parent, directive->name,
                                 rst_plain(reader, directive->argument), reader->draft->lang));
}

static void read_entry(struct rst_reader *reader, const struct rst_directive *directive,
                       struct doc *parent)
{
    const char *words = rst_plain(reader, directive->argument);
    if (!tree_suits_entry(reader->arena, reader->draft->path, NULL, words)) {
        read_admonition(reader, directive, parent);
        return;
    }
    reader->label = reader->label ? reader->label : rst_option(directive, "name");
    struct doc *title = NULL;
    struct doc *entry = tree_entry(reader->arena, parent, rst_take_label(reader), &title);
    tree_leaf(reader->arena, title, DOC_TEXT, words);
    read_content(reader, directive, entry);
}

static void read_code(struct rst_reader *reader, const struct rst_directive *directive,
                      struct doc *parent)
{
    struct arena *arena = reader->arena;
    const char *language = str_until(arena, directive->argument, " ");
    const char *rest = str_trim(arena, directive->argument + strlen(language));
    const bool is_tab = str_eq(directive->name, "code-tab");
    const char *caption = !is_tab ? rst_option(directive, "caption") : *rest ? rest : language;
    const char *code = content_of(reader, directive);
    tree_label(arena, parent, rst_plain(reader, caption));
    if (!code[strspn(code, "\n")] && *rest) /* the command itself was put on the first line */
        tree_code(arena, parent, NULL, directive->argument);
    tree_code(arena, parent, *language ? flow_language(arena, language) : reader->language, code);
}

static void read_verbatim(struct rst_reader *reader, const struct rst_directive *directive,
                          struct doc *parent)
{
    const char *text = content_of(reader, directive);
    if (str_eq(directive->name, "parsed-literal")) {
        struct buf plain = {.arena = reader->arena};
        const struct strings lines = str_lines(reader->arena, text);
        VEC_EACH (line, &lines) {
            const bool has_markup = strpbrk(*line, "*`|\\");
            buf_repeat(&plain, " ", has_markup ? rst_indent(*line) : 0);
            buf_printf(&plain, "%s\n", has_markup ? rst_plain(reader, *line) : *line);
        }
        text = buf_text(&plain);
    }
    tree_code(reader->arena, parent, "text", text);
}

static void read_highlight(struct rst_reader *reader, const struct rst_directive *directive,
                           struct doc *parent)
{
    reader->language = flow_language(reader->arena, directive->argument);
    tree_code(reader->arena, parent, reader->language, content_of(reader, directive));
}

static void read_raw(struct rst_reader *reader, const struct rst_directive *directive,
                     struct doc *parent)
{
    if (strstr(directive->argument, "html"))
        html_read(reader->draft, parent, reader->depth, content_of(reader, directive));
}

static void read_only(struct rst_reader *reader, const struct rst_directive *directive,
                      struct doc *parent)
{
    static const char *const other_forms[] = {"latex", "pdf", "epub", "man", "not html", NULL};
    if (!str_listed(other_forms, directive->argument))
        read_content(reader, directive, parent);
}

static void read_button(struct rst_reader *reader, const struct rst_directive *directive,
                        struct doc *parent)
{
    const char *words = str_trim(reader->arena, content_of(reader, directive));
    rst_read_link(reader, *words ? words : directive->argument,
                  import_is_address(directive->argument) ? directive->argument : NULL,
                  &(struct flow){.arena = reader->arena, .parent = parent});
}

static void read_unknown(struct rst_reader *reader, const struct rst_directive *directive,
                         struct doc *parent)
{
    const bool has_content = rst_skip_blank(&directive->content, 0) < directive->content.count;
    if (has_content || strchr(directive->argument, ' '))
        read_titled(reader, directive, parent);
}

enum argument {
    ARGUMENT_NONE,     /* text on the first line is content */
    ARGUMENT_LINE,     /* so are the lines below it, even without a blank line */
    ARGUMENT_PARAGRAPH /* it goes on to the options or a blank line */
};

static const struct kind {
    const char *names;
    void (*read)(struct rst_reader *reader, const struct rst_directive *directive,
                 struct doc *parent); /* NULL for what shows no text */
    enum argument argument;
} kinds[] = {
    {" code-block code sourcecode code-tab prompt ipython jupyter-execute testcode doctest ",
     read_code, ARGUMENT_LINE},
    {" math parsed-literal ", read_verbatim, ARGUMENT_NONE},
    {" highlight ", read_highlight, ARGUMENT_LINE},
    {" include literalinclude ", rst_read_include, ARGUMENT_LINE},
    {" csv-table ", rst_read_csv_table, ARGUMENT_LINE},
    {" list-table flat-table ", rst_read_list_table, ARGUMENT_LINE},
    {" admonition sidebar topic exercise solution challenge discussion callout demo ",
     read_admonition, ARGUMENT_PARAGRAPH},
    {" collapse dropdown toggle details ", read_entry, ARGUMENT_PARAGRAPH},
    {" tab group-tab tab-item table rubric card grid-item-card centered ", read_titled,
     ARGUMENT_LINE},
    {" tabs tab-set tab-set-code glossary hlist epigraph highlights pull-quote compound grid-item ",
     read_content, ARGUMENT_NONE},
    {" figure container grid card-carousel div class cssclass rst-class ifconfig ", read_content,
     ARGUMENT_LINE},
    {" only ", read_only, ARGUMENT_LINE},
    {" raw ", read_raw, ARGUMENT_LINE},
    {" button-link button-ref ", read_button, ARGUMENT_LINE},
    {" toctree contents image meta index role default-role sectnum title todo todolist graphviz "
     "digraph graph mermaid uml youtube video tabularcolumns autosummary sectionauthor ",
     NULL, ARGUMENT_LINE},
};

static struct rst_directive parse(struct arena *arena, const char *name,
                                  const struct strings *block, enum argument form)
{
    struct rst_directive directive = {.name = name};
    struct buf argument = {.arena = arena};
    const char *option = NULL;
    size_t at = form != ARGUMENT_NONE || !*rst_line(block, 0);
    buf_puts(&argument, at ? rst_line(block, 0) : "");
    for (const char *line;
         form == ARGUMENT_PARAGRAPH && argument.length && *(line = rst_line(block, at)) &&
         !rst_field(arena, line + rst_indent(line), &option);
         at++)
        buf_join(&argument, " ", line);
    directive.argument = buf_text(&argument);
    const size_t indent = rst_indent(rst_line(block, at));
    for (const char *line; *(line = rst_line(block, at)); at++) {
        const char *value = rst_field(arena, line + rst_indent(line), &option);
        if (value) {
            *VEC_ADD(arena, &directive.options) =
                (struct map_entry){option, arena_strdup(arena, value)};
        } else if (directive.options.count && rst_indent(line) > indent) {
            struct map_entry *last = &directive.options.items[directive.options.count - 1];
            last->value = arena_printf(arena, "%.4000s%s", (const char *)last->value, line);
        } else {
            break;
        }
    }
    directive.content = rst_dedent(arena, block, at, block->count);
    return directive;
}

void rst_read_directive(struct rst_reader *reader, const char *name, const struct strings *block,
                        struct doc *parent)
{
    const char *key = arena_printf(reader->arena, " %s ", name);
    struct kind kind = {key, read_unknown, ARGUMENT_LINE};
    if (tree_is_admonition(name))
        kind = (struct kind){key, read_admonition, ARGUMENT_NONE};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strstr(kinds[i].names, key))
            kind = kinds[i];
    const struct rst_directive directive = parse(reader->arena, name, block, kind.argument);
    if (kind.read)
        kind.read(reader, &directive, parent);
}
