/* The stages of the Markdown dialect. CommonMark lacks most of what generators add, and they bend
 * its rules of indentation, so blocks are read here and only the inlines by cmark:
 *
 *   md_include   includes and variables, as text
 *   md_scan      comments, templates and every form of wrapper, into lines with marks
 *   md_blocks    those lines into a tree
 *   md_inlines   the text of one paragraph, heading or cell */
#ifndef HPCHELP_IMPORT_MD_H
#define HPCHELP_IMPORT_MD_H

#include "import/dialect.h"

/* A wrapper's lines stand between MD_OPEN kind MD_FIELD title and MD_CLOSE, each on a line of its
 * own. MD_BREAK is a line break in a paragraph. md_clean removes these bytes from the input. */
#define MD_OPEN "\x01"
#define MD_FIELD "\x02"
#define MD_CLOSE "\x03"
#define MD_BREAK "\x04"

enum {
    MD_DEPTH_LIMIT = 12,  /* of blocks in blocks; deeper ones are kept as plain text */
    MD_NEAR = 2000,       /* the longest tag, shortcode, attribute list or span */
    MD_PATIENCE = 1 << 24 /* bytes that one page may search in vain for closing marks */
};

struct md {
    struct draft *draft;
    struct arena *arena;
    struct map variables; /* of the page; those of the site are in the layout */
    struct map links;     /* folded label to address */
    struct map footnotes; /* label to text, until it is printed */
    struct strings due_footnotes;
    const char *label; /* MyST's (label)= for the next heading */
    bool is_mdx;
    bool indent_is_layout; /* as in MDX and inside HTML, where it makes no code block */
    int depth;
    size_t unknown_macros;
    size_t wasted; /* of MD_PATIENCE */
};

/* markdown.c: all stages. */
void md_read(struct md *md, const char *text, struct doc *parent);
/* What follows the front matter, if there is any. */
const char *md_after_front_matter(const char *text);

/* md_text.c */
/* Without control characters, colour codes and zero-width spaces, and with plain spaces. */
const char *md_clean(struct arena *arena, const char *text);
/* `needle` within `limit` bytes, or NULL; always NULL once the page's patience is spent. */
const char *md_find(struct md *md, const char *text, const char *needle, size_t limit);
/* What follows the code span at `text`, or its opening backticks if it is never closed. */
const char *md_skip_code(struct md *md, const char *text);
const char *md_between(struct md *md, const char *start, const char *end);
const char *md_content(const char *line);
size_t md_indent(const char *line);
const char *md_dedent(const char *line, size_t columns);
/* Removes the indentation that all lines share. */
void md_align(struct strings *lines);
/* The length of the fence that `content` opens, or 0. */
size_t md_fence(const char *content);
bool md_closes_fence(const char *content, const char *opening);
/* The length of the list marker that starts `content`, or 0. */
size_t md_list_marker(const char *content);
/* The value of name="value" or name=value in `attributes`, or NULL. */
const char *md_attribute(struct md *md, const char *attributes, const char *name);
/* The first word or quoted text of `arguments`, or NULL if there is none or it is a name=value. */
const char *md_argument(struct md *md, const char *arguments);
/* Whether `word` is one of the space-separated `words`. */
bool md_is_one_of(const char *word, const char *words);

/* md_include.c */
const char *md_include(struct md *md, const char *text);
/* The value of a variable, or NULL. */
const char *md_variable(struct md *md, const char *name);

/* md_scan.c */
struct strings md_scan(struct md *md, const char *text);

/* md_block.c */
void md_blocks(struct md *md, struct strings lines, struct doc *parent);

/* md_wrapper.c */
/* Adds a wrapper of that kind: an admonition, a tab, a folded block. `title` is Markdown. */
void md_wrapper(struct md *md, const char *kind, const char *title, struct strings lines,
                struct doc *parent);
/* Adds a fenced block: code, or the directive that `info` names. */
void md_fenced(struct md *md, const char *info, struct strings lines, struct doc *parent);

/* md_table.c */
bool md_starts_table(const struct strings *lines, size_t at);
/* Adds that table, and gives the line after it. */
size_t md_table(struct md *md, const struct strings *lines, size_t at, struct doc *parent);

/* md_spans.c: the inline syntax of generators, rewritten as CommonMark. */
const char *md_spans(struct md *md, const char *text);

/* md_inline.c */
void md_inlines(struct md *md, const char *text, struct doc *parent);
/* Adds a paragraph for each line of `text` that is not empty. */
void md_paragraph(struct md *md, const char *text, struct doc *parent);
const char *md_plain(struct md *md, const char *text);
/* Appends a line to a paragraph's text: after a space, except in Japanese. */
void md_join(struct buf *text, const char *line);

#endif
