#include "import/md.h"
#include "import/tree.h"
#include "text/unicode.h"

#include <cmark.h>
#include <ctype.h>
#include <string.h>

enum { INLINE_DEPTH_LIMIT = 6, LOOK_AHEAD = 32 };

/* Any other <word> without attributes or a closing tag is a placeholder, and stays. */
static const char known_tags[] = "a b i u s p br hr em strong span font small big sub sup mark img "
                                 "div center kbd tt code samp ul ol li td tr th wbr del ins abbr "
                                 "details summary figure figcaption h1 h2 h3 h4 h5 h6 nobr pre";

struct inlines {
    struct md *md;

    struct doc *blocks; /* where a line break starts a paragraph; NULL if it is a space */
    struct doc *parent;
    struct buf text; /* not yet added */
    bool is_code;
    bool is_struck;
    bool is_after_space;
    int depth;
};

static void flush(struct inlines *in)
{
    if (!in->text.length)
        return;
    if (!in->is_struck)
        doc_add(in->md->arena, in->parent, in->is_code ? DOC_CODE : DOC_TEXT)->text =
            md_clean(in->md->arena, buf_text(&in->text));
    buf_truncate(&in->text, 0);
}

/* Whether anything shows. Takes the space off the end. */
static bool trim_end(struct arena *arena, struct doc *doc)
{
    for (; doc->children.count; doc->children.count--)
        if (trim_end(arena, doc->children.items[doc->children.count - 1]))
            return true;
    size_t length = strlen(doc->text);
    while (length && doc->text[length - 1] == ' ')
        length--;
    if (doc->text[length])
        doc->text = arena_copy(arena, doc->text, length);
    return length > 0;
}

static void end_paragraph(struct inlines *in)
{
    flush(in);
    if (trim_end(in->md->arena, in->parent) && in->blocks)
        *VEC_ADD(in->md->arena, &in->blocks->children) = in->parent;
}

static void add_text(struct inlines *in, const char *text)
{
    for (const char *at = text; *at; at++) {
        const bool is_space =
            *at == ' ' || *at == '\t' || *at == *MD_BREAK || str_after(at, "\u00A0");
        if (*at == *MD_BREAK && in->blocks && !in->depth) {
            end_paragraph(in);
            in->parent = doc_add(in->md->arena, NULL, DOC_PARAGRAPH);
        } else if (!is_space || !in->is_after_space) {
            buf_putc(&in->text, (char)(is_space ? ' ' : *at));
        }
        at += is_space && *at == *"\u00A0";
        in->is_after_space = is_space;
    }
}

/* CommonMark refuses **bold** next to Japanese punctuation or a space; generators do not. */
static void add_literal(struct inlines *in, const char *literal, bool has_stray_stars)
{
    for (const char *stars; has_stray_stars && (stars = strstr(literal, "**")); literal = stars + 2)
        add_text(in, arena_copy(in->md->arena, literal, (size_t)(stars - literal)));
    add_text(in, literal);
}

static cmark_node *add_nodes(struct inlines *in, cmark_node *node, const char *until);

static cmark_node *add_inside(struct inlines *in, enum doc_kind kind, const char *address,
                              cmark_node *first, const char *until)
{
    flush(in);
    struct doc *outer = in->parent;
    in->parent = doc_add(in->md->arena, outer, kind);
    in->parent->info = address ? arena_strdup(in->md->arena, address) : "";
    in->depth++;
    cmark_node *last = add_nodes(in, first, until);
    in->depth--;
    flush(in);
    outer->children.count -= !in->parent->children.count;
    in->parent = outer;
    return last;
}

static bool is_tag(cmark_node *node, const char *tag)
{
    return cmark_node_get_type(node) == CMARK_NODE_HTML_INLINE &&
           strcasecmp(cmark_node_get_literal(node), tag) == 0;
}

static bool is_closed(cmark_node *node, const char *closing)
{
    for (int i = 0; node && i < LOOK_AHEAD; i++, node = cmark_node_next(node))
        if (is_tag(node, closing))
            return true;
    return false;
}

/* Gives the last node that the tag takes in; NULL if that is all the rest. */
static cmark_node *add_tag(struct inlines *in, cmark_node *node, const char *tag)
{
    struct md *md = in->md;
    const bool is_closing = tag[1] == '/';
    const char *name = unicode_fold(md->arena, str_until(md->arena, tag + 1 + is_closing, " />"));
    const char *closing = arena_printf(md->arena, "</%s>", name);
    const bool nests = !is_closing && in->depth < INLINE_DEPTH_LIMIT && !str_ends(tag, "/>");
    if (md_is_one_of(name, "code kbd tt samp del s strike")) {
        flush(in);
        *(md_is_one_of(name, "del s strike") ? &in->is_struck : &in->is_code) =
            !is_closing && is_closed(node, closing);
    } else if (nests && md_is_one_of(name, "b strong")) {
        return add_inside(in, DOC_STRONG, NULL, cmark_node_next(node), closing);
    } else if (nests && str_eq(name, "a") && md_attribute(md, tag, "href")) {
        return add_inside(in, DOC_LINK, md_attribute(md, tag, "href"), cmark_node_next(node),
                          closing);
    } else if (md_is_one_of(name, "br p li div")) {
        add_text(in, MD_BREAK);
    } else if (str_eq(name, "sup") && !is_closing) {
        add_text(in, "^");
    } else if (!is_closing && !md_is_one_of(name, known_tags) && tag[1] != '!' &&
               !strstr(tag, "=\"") && !str_ends(tag, "/>") && !is_closed(node, closing)) {
        add_text(in, tag);
    }
    return node;
}

static void add_code(struct inlines *in, const char *code)
{
    /* PyMdown names the language as in `#!bash ls`. */
    if (str_after(code, "#!") && isalpha((unsigned char)code[2]) && strchr(code, ' '))
        code = strchr(code, ' ') + 1;
    flush(in);
    char *text = arena_strdup(in->md->arena, code);
    for (char *mark = text; (mark = strchr(mark, *MD_BREAK));)
        *mark = ' ';
    if (!in->is_struck)
        doc_add(in->md->arena, in->parent, DOC_CODE)->text = text;
    in->is_after_space = false;
}

static bool has_stray_stars(cmark_node *node)
{
    size_t count = 0;
    for (; node; node = cmark_node_next(node)) {
        const char *at =
            cmark_node_get_type(node) == CMARK_NODE_TEXT ? cmark_node_get_literal(node) : "";
        for (; (at = strstr(at, "**")); at += 2)
            count += at[2] != '/' && at[2] != '*';
    }
    return count >= 2;
}

/* Adds `node` and its siblings up to the tag `until`, which it gives; else NULL. */
static cmark_node *add_nodes(struct inlines *in, cmark_node *node, const char *until)
{
    const bool stars = !until && has_stray_stars(node);
    for (; node; node = cmark_node_next(node)) {
        const cmark_node_type type = cmark_node_get_type(node);
        const char *literal = cmark_node_get_literal(node);
        cmark_node *child = cmark_node_first_child(node);
        if (until && is_tag(node, until))
            return node;
        if (type == CMARK_NODE_HTML_INLINE)
            node = add_tag(in, node, literal);
        else if (type == CMARK_NODE_CODE)
            add_code(in, literal);
        else if (literal)
            add_literal(in, literal, stars);
        else if (in->depth >= INLINE_DEPTH_LIMIT || (type == CMARK_NODE_IMAGE && in->blocks))
            continue;
        else if (type == CMARK_NODE_LINK)
            add_inside(in, DOC_LINK, cmark_node_get_url(node), child, NULL);
        else
            add_inside(in, type == CMARK_NODE_STRONG ? DOC_STRONG : DOC_EMPHASIS, NULL, child,
                       NULL);
    }
    return NULL;
}

static void read_inlines(struct inlines *in, const char *text)
{
    in->text.arena = in->md->arena;
    in->is_after_space = true;
    text = md_content(text);
    text = strpbrk(text, ":{[=^~+\\") || strstr(text, "*/") ? md_spans(in->md, text) : text;
    if (!strpbrk(text, "*_`[<&\\")) {
        add_text(in, text);
    } else {
        /* The bar keeps a text such as "- 1" from being read as a block. */
        const char *guarded = arena_printf(in->md->arena, "| %s", text);
        cmark_node *root = cmark_parse_document(guarded, strlen(guarded), CMARK_OPT_DEFAULT);
        cmark_consolidate_text_nodes(root);
        cmark_node *first = cmark_node_first_child(cmark_node_first_child(root));
        cmark_node_set_literal(first,
                               arena_strdup(in->md->arena, cmark_node_get_literal(first) + 1));
        add_nodes(in, first, NULL);
        cmark_node_free(root);
    }
    end_paragraph(in);
}

void md_inlines(struct md *md, const char *text, struct doc *parent)
{
    read_inlines(&(struct inlines){.md = md, .parent = parent}, text);
}

void md_paragraph(struct md *md, const char *text, struct doc *parent)
{
    struct doc *paragraph = doc_add(md->arena, NULL, DOC_PARAGRAPH);
    read_inlines(&(struct inlines){.md = md, .blocks = parent, .parent = paragraph}, text);
}

const char *md_plain(struct md *md, const char *text)
{
    struct doc *paragraph = doc_add(md->arena, NULL, DOC_PARAGRAPH);
    md_inlines(md, text, paragraph);
    return tree_text(md->arena, paragraph);
}

void md_join(struct buf *text, const char *line)
{
    enum { LONGEST_CHARACTER = 4 };
    line = md_content(line);
    size_t length = strlen(line);
    while (length && isblank((unsigned char)line[length - 1]))
        length--;
    const char *rest = line;
    const size_t tail = text->length > LONGEST_CHARACTER ? text->length - LONGEST_CHARACTER : 0;
    if (length && text->length &&
        (unicode_char_width(unicode_last(buf_text(text) + tail)) != 2 ||
         unicode_char_width(unicode_next(&rest)) != 2))
        buf_putc(text, ' ');
    buf_add(text, line, length);
}
