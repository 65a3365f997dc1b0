/* A parsed text. It is stored in the index and rendered for each reader. */
#ifndef HPCHELP_MODEL_DOC_H
#define HPCHELP_MODEL_DOC_H

#include "base/buf.h"

enum { DOC_MAX_DEPTH = 40 };

enum doc_kind {
    DOC_GROUP, /* blocks in a row: a whole text, a list item, a branch of a variant */
    DOC_PARAGRAPH,
    DOC_HEADING,
    DOC_BLOCK,    /* fenced: `text`, and its language in `info` */
    DOC_BULLETS,  /* of groups */
    DOC_NUMBERED, /* of groups; `info` is the first number */
    DOC_QUOTE,
    DOC_TABLE,   /* of rows, the header first */
    DOC_ROW,     /* of paragraphs */
    DOC_VARIANT, /* `info` is the condition; a group for when it holds, and perhaps one for else */
    DOC_TEXT,    /* `text` */
    DOC_CODE,    /* `text` */
    DOC_STRONG,
    DOC_EMPHASIS,
    DOC_LINK, /* `info` is the address */
};

struct doc {
    enum doc_kind kind;
    const char *text; /* never NULL; nor is `info` */
    const char *info;
    VEC(struct doc *) children;
};

/* A new node, appended to `parent` unless that is NULL. */
struct doc *doc_add(struct arena *arena, struct doc *parent, enum doc_kind kind);
/* The stored form: nested JSON arrays of [kind, text, info, children...]. */
const char *doc_encode(struct arena *arena, const struct doc *doc);
/* NULL if `stored` is not such a form. */
struct doc *doc_decode(struct arena *arena, const char *stored);
/* Appends the running text of all variants to `prose`, and their code to `code`. */
void doc_flatten(const struct doc *doc, struct buf *prose, struct buf *code);

#endif
