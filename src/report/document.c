#include "report/document.h"

#include "model/fact.h"
#include "report/tables.h"
#include "text/message.h"
#include "text/unicode.h"

#include <string.h>

enum { COMMAND_INDENT = 4 };

static void print_blocks(struct page *page, const struct facts *facts, const struct doc *parent,
                         bool spaced);

static void add_inlines(struct line *line, const struct facts *facts, const struct doc *parent,
                        enum style style)
{
    VEC_EACH (child, &parent->children) {
        const struct doc *doc = *child;
        const size_t start = line->text.length;
        line_add(line, doc->kind == DOC_CODE ? STYLE_CODE : style, facts_fill(facts, doc->text));
        add_inlines(line, facts, doc, doc->kind == DOC_STRONG ? STYLE_STRONG : style);
        const char *address = str_after(doc->info, "mailto:");
        address = facts_fill(facts, address ? address : doc->info);
        if (doc->kind == DOC_LINK && *address && !str_eq(line_text(line) + start, address))
            line_add(line, style, arena_printf(line->text.arena, " <%s>", address));
    }
}

static struct line line_from(const struct facts *facts, const struct doc *doc, enum style style)
{
    struct line line = line_new(facts->catalog->arena);
    add_inlines(&line, facts, doc, style);
    return line;
}

static void print_paragraph(struct page *page, const struct facts *facts, const struct doc *doc)
{
    const char *name = NULL;
    const char *rest = NULL;
    if (!facts->is_foreign && doc->children.count == 1 &&
        fact_next(page->out.arena, doc->children.items[0]->text, &name, &rest) &&
        tables_print(page, facts, name))
        return;
    const struct line line =
        line_from(facts, doc, doc->kind == DOC_HEADING ? STYLE_STRONG : STYLE_PLAIN);
    page_paragraph(page, &line);
}

/* Indentation would break these when pasted: sbatch ignores an indented #SBATCH without a word. */
static bool must_be_flush(const struct doc *block)
{
    static const char *const indifferent[] = {"", "sh", "bash", "shell", "text", "r", NULL};
    static const char *const signs[] = {"#!", "#SBATCH", "#PBS", "<<"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strstr(block->text, signs[i]))
            return true;
    return !str_listed(indifferent, block->info);
}

/* A centre's code is often unlabelled. It may be Python or a Makefile, or quote a line's end. */
static bool may_mind_spaces(const struct doc *block)
{
    char quote = 0;
    for (const char *at = block->text; *at; at++) {
        if (*at == '\t' || (*at == '\n' && quote == '"') ||
            (!*block->info && str_after(at, ":\n ")))
            return true;
        if (*at == '\n' || *at == quote)
            quote = 0;
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
    }
    return false;
}

static void print_code(struct page *page, const struct facts *facts, const struct doc *block)
{
    const struct strings lines = str_lines(page->out.arena, facts_fill(facts, block->text));
    const bool is_flush = must_be_flush(block) || (facts->is_foreign && may_mind_spaces(block));
    size_t column = is_flush ? 0 : page->indent + COMMAND_INDENT;
    VEC_EACH (line, &lines)
        while (column > 0 && column + unicode_width(*line) > page->width)
            column--;
    VEC_EACH (line, &lines)
        page_code(page, column, str_eq(block->info, "text") ? STYLE_PLAIN : STYLE_CODE, *line);
}

static void print_list(struct page *page, const struct facts *facts, const struct doc *list)
{
    int64_t number = 1;
    str_to_number(list->info, &number);
    VEC_EACH (item, &list->children) {
        const char *marker = list->kind == DOC_BULLETS
                                 ? "-"
                                 : arena_printf(page->out.arena, "%lld.", (long long)number);
        const size_t printed = page->out.length;
        const size_t indent = page_hang(page, STYLE_PLAIN, marker);
        print_blocks(page, facts, *item, false);
        number += page->out.length > printed; /* an item may be all in another variant */
        page->marker = line_new(page->out.arena);
        page->indent = indent;
    }
}

static void print_table(struct page *page, const struct facts *facts, const struct doc *doc)
{
    struct table table = {0};
    VEC_EACH (row, &doc->children) {
        struct lines *cells = VEC_ADD(page->out.arena, &table.rows);
        VEC_EACH (cell, &(*row)->children)
            *VEC_ADD(page->out.arena, cells) =
                line_from(facts, *cell, row == doc->children.items ? STYLE_STRONG : STYLE_PLAIN);
    }
    page_table(page, &table);
}

static void print_block(struct page *page, const struct facts *facts, const struct doc *doc,
                        bool spaced)
{
    const size_t branch = doc->kind == DOC_VARIANT && !facts_hold(facts, doc->info);
    switch (doc->kind) {
    case DOC_VARIANT:
        if (branch < doc->children.count)
            print_blocks(page, facts, doc->children.items[branch], spaced);
        break;
    case DOC_BLOCK:
        print_code(page, facts, doc);
        break;
    case DOC_BULLETS:
    case DOC_NUMBERED:
        print_list(page, facts, doc);
        break;
    case DOC_TABLE:
        print_table(page, facts, doc);
        break;
    case DOC_QUOTE:
        page->indent += 2;
        print_blocks(page, facts, doc, spaced);
        page->indent -= 2;
        break;
    default:
        print_paragraph(page, facts, doc);
        break;
    }
}

/* A command stays with the sentence that introduces it; other blocks are set apart. */
static void print_blocks(struct page *page, const struct facts *facts, const struct doc *parent,
                         bool spaced)
{
    VEC_EACH (child, &parent->children) {
        const size_t printed = page->out.length;
        if ((*child)->kind == DOC_BLOCK && child > parent->children.items &&
            child[-1]->kind == DOC_PARAGRAPH && !must_be_flush(*child))
            page->wants_gap = false;
        print_block(page, facts, *child, spaced);
        if (spaced && page->out.length > printed)
            page_gap(page);
    }
}

void document_print_blocks(struct page *page, const struct facts *facts, const struct doc *parent)
{
    print_blocks(page, facts, parent, true);
}

static const char *language_name(const struct catalog *catalog, const char *lang)
{
    /* TRANSLATORS: these fill "(in {language})". */
    static const char *const names[][2] = {
        {"en", N_("English")},  {"es", N_("Spanish")},    {"fr", N_("French")},
        {"ja", N_("Japanese")}, {"pt", N_("Portuguese")}, {"sk", N_("Slovak")},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (str_eq(names[i][0], lang))
            return message_of(catalog, names[i][1]);
    return lang;
}

void document_mark_language(struct line *label, const struct catalog *catalog, const char *lang)
{
    if (str_eq(lang, catalog->lang))
        return;
    const struct line mark =
        message_line(catalog, STYLE_FAINT,
                     SAY("(in {language})", TEXT("language", language_name(catalog, lang))));
    line_continue(label, &mark);
}

struct line document_label(const struct facts *facts, const struct answer *answer,
                           const struct text *text)
{
    const struct catalog *catalog = facts->catalog;
    struct line label = line_new(catalog->arena);
    if (answer->note)
        label = message_line(catalog, STYLE_STRONG,
                             text == answer->note
                                 ? SAY("At {site}:", TEXT("site", facts->snapshot->site.name))
                                 : SAY("In general:"));
    document_mark_language(&label, catalog, text->lang);
    return label;
}

static void print_text(struct page *page, const struct facts *facts, const struct answer *answer,
                       const struct text *text)
{
    const struct line label = document_label(facts, answer, text);
    if (label.text.length)
        page_paragraph(page, &label);
    print_blocks(page, facts, text->body, true);
}

void document_print(struct page *page, const struct facts *facts, const struct answer *answer)
{
    if (answer->note)
        print_text(page, facts, answer, answer->note);
    print_text(page, facts, answer, answer->text);
}

void document_print_doc(struct page *page, const struct facts *facts, const struct doc *doc)
{
    print_blocks(page, facts, doc, true);
}

const char *document_url(const struct facts *facts, const struct answer *answer)
{
    const char *base = facts->snapshot->site.base_url;
    if (!base)
        return NULL;
    return arena_printf(facts->catalog->arena, "%s%s%s/%s/", base, str_ends(base, "/") ? "" : "/",
                        facts->catalog->lang, answer->id);
}
