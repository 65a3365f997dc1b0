/* Running text on its way into paragraphs: white space is collapsed, and a paragraph or a style is
 * made only when there is text to put in it. */
#ifndef HPCHELP_IMPORT_FLOW_H
#define HPCHELP_IMPORT_FLOW_H

#include "model/doc.h"

#include <unicode/utypes.h>

/* A DOC_STRONG, DOC_EMPHASIS or DOC_LINK. It may reach over several paragraphs. */
struct span {
    enum doc_kind kind;
    const char *address;

    /* Private. */
    struct span *outer;
    struct doc *node;
    const struct doc *line; /* the one that `node` is in */
};

/* Initialise with `arena`, and either `parent` or `line`. */
struct flow {
    struct arena *arena;
    struct doc *parent; /* takes the paragraphs; NULL to keep all the text on one `line` */
    struct doc *line;   /* the paragraph or heading that is being filled, or NULL */
    struct span *span;

    /* Private. */
    char gap; /* the white space that is due: none, a space or a newline */
    UChar32 last;
    struct doc *leaf;
    struct buf run; /* the text of `leaf` */
};

/* `kind` is DOC_TEXT or DOC_CODE. */
void flow_add(struct flow *flow, enum doc_kind kind, const char *text);
/* Ends the paragraph. */
void flow_break(struct flow *flow);
/* Styles what is added until flow_close. A style that is already open is not repeated. */
void flow_open(struct flow *flow, struct span *span);
void flow_close(struct flow *flow, const struct span *span);

/* A highlighter's name for a language, as the renderer knows it. `name` may be NULL. */
const char *flow_language(struct arena *arena, const char *name);

#endif
