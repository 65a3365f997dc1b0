/* The structure of a bash script: enough of it to tell which commands run. */
#ifndef HPCHELP_READ_SHELL_TREE_H
#define HPCHELP_READ_SHELL_TREE_H

#include "base/str.h"

/* The comment says what the children are. */
enum shell_form {
    FORM_COMMAND,  /* none */
    FORM_SEQUENCE, /* chains; also a group in braces */
    FORM_CHAIN,    /* pipelines, joined by && and || */
    FORM_PIPELINE, /* its stages */
    FORM_SUBSHELL, /* one sequence */
    FORM_IF,       /* condition, body, condition, body..., and perhaps a last body */
    FORM_OPTIONAL, /* the parts of a loop or a `case`, any of which may not run */
    FORM_FUNCTION, /* its body; its name is the one word */
};

struct shell_node {
    enum shell_form form;
    const char *start; /* these two point into the script */
    const char *end;
    struct strings words; /* as written, without redirections */
    VEC(struct shell_node *) children;
    bool is_negated;
    bool follows_or;
    bool redirects_output;
    bool has_document; /* a here-document or here-string is its input */
};

/* A sequence of all that comes before the first line that is not understood. `is_whole` says
 * whether there was no such line. */
const struct shell_node *shell_parse(struct arena *arena, const char *script, bool *is_whole);

#endif
