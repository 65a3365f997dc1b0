/* What the files that read reStructuredText share. */
#ifndef HPCHELP_IMPORT_RST_READER_H
#define HPCHELP_IMPORT_RST_READER_H

#include "import/flow.h"
#include "import/rst_lines.h"
#include "import/rst_site.h"

struct rst_reader {
    struct draft *draft;
    struct arena *arena;
    struct rst_site *site;
    int depth;            /* of the tree */
    int nesting;          /* of markup within a line */
    size_t substituted;   /* bytes, in the whole page */
    const char *language; /* of literal blocks */
    const char *label;    /* the one that stands just before */
    struct anchors anchors;
    VEC(int) title_styles;
};

struct rst_directive {
    const char *name;
    const char *argument;
    VEC(struct map_entry) options;
    struct strings content;
};

void rst_read_blocks(struct rst_reader *reader, const struct strings *lines, struct doc *parent);
/* The id that the label just before gives to what follows, or NULL. */
const char *rst_take_label(struct rst_reader *reader);

void rst_read_inlines(struct rst_reader *reader, const char *text, struct flow *flow);
/* Its words on one line, without markup. */
const char *rst_plain(struct rst_reader *reader, const char *text);
/* :role:`text`. `role` is "" for the default one. */
void rst_read_role(struct rst_reader *reader, const char *role, const char *text,
                   struct flow *flow);
/* `text`_ */
void rst_read_reference(struct rst_reader *reader, const char *text, struct flow *flow);
/* `text` as a link, or plainly if `address` is NULL. */
void rst_read_link(struct rst_reader *reader, const char *text, const char *address,
                   struct flow *flow);
/* Where a target leads, or NULL if that is this page or is not known. */
const char *rst_address_of(struct rst_reader *reader, const struct rst_definition *target);

/* `block` starts with what followed the directive's name. */
void rst_read_directive(struct rst_reader *reader, const char *name, const struct strings *block,
                        struct doc *parent);
/* NULL if it is not given. */
const char *rst_option(const struct rst_directive *directive, const char *name);
void rst_read_include(struct rst_reader *reader, const struct rst_directive *directive,
                      struct doc *parent);

/* Reads the grid or simple table at *at and steps past it. False if none starts there. */
bool rst_read_table(struct rst_reader *reader, const struct strings *lines, size_t *at,
                    struct doc *parent);
void rst_read_csv_table(struct rst_reader *reader, const struct rst_directive *directive,
                        struct doc *parent);
void rst_read_list_table(struct rst_reader *reader, const struct rst_directive *directive,
                         struct doc *parent);

#endif
