/* The lines of reStructuredText, and the forms that can be told from them alone. A `struct strings`
 * is here a view of some lines, without tabs or trailing spaces. */
#ifndef HPCHELP_IMPORT_RST_LINES_H
#define HPCHELP_IMPORT_RST_LINES_H

#include "base/str.h"

struct strings rst_lines(struct arena *arena, const char *text);
/* Line `at`, or "" past the end. */
const char *rst_line(const struct strings *lines, size_t at);
size_t rst_indent(const char *line);
/* The first line from `at` on that is not blank, or the count. */
size_t rst_skip_blank(const struct strings *lines, size_t at);
/* Lines `from` to before `to`, without their common indentation. */
struct strings rst_dedent(struct arena *arena, const struct strings *lines, size_t from, size_t to);
/* The lines from *at on that are blank or indented, dedented; steps past them. `first`, unless it
 * is NULL, is put before them: what followed a bullet or a directive's name. */
struct strings rst_take_block(struct arena *arena, const struct strings *lines, size_t *at,
                              const char *first);
/* Whether the line is one punctuation character, repeated. */
bool rst_is_rule(const char *line);
/* The bytes of the bullet and the spaces after it, or 0. */
size_t rst_bullet(const char *line);
/* For ":name: value", the value; else NULL. */
const char *rst_field(struct arena *arena, const char *line, const char **name);

struct rst_title {
    const char *text;
    int style;     /* equal for titles of the same level */
    size_t height; /* its lines; 0 if there is no title */
};

struct rst_title rst_title_at(const struct strings *lines, size_t at);

/* What starts with two dots. A comment has none of the names. */
struct rst_markup {
    const char *directive;    /* in lower case */
    const char *substitution; /* the name that the directive defines */
    const char *target;       /* the name of a label or a link; "_" for an anonymous one */
    const char *footnote;
    const char *rest; /* of the line */
};

/* False if `line` is not such markup. */
bool rst_markup(struct arena *arena, const char *line, struct rst_markup *markup);
/* A name of a label, link or substitution in the spelling by which names are compared. */
const char *rst_name(struct arena *arena, const char *name);

#endif
