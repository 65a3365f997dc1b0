/* The words and operators of a Bourne-style shell. Nothing is ever run. */
#ifndef HPCHELP_READ_SHELL_TOKEN_H
#define HPCHELP_READ_SHELL_TOKEN_H

#include "base/str.h"

enum shell_token_kind { SHELL_WORD, SHELL_OPERATOR, SHELL_REDIRECT, SHELL_END, SHELL_BROKEN };

struct shell_token {
    enum shell_token_kind kind;
    const char *text; /* as written, with its quotes; a newline is an operator */
    const char *start;
    const char *end;
};

/* Fill the first two. */
struct shell_scanner {
    struct arena *arena;
    const char *at;
    struct strings documents; /* the last lines of here-documents that start at the next newline */
};

/* Skips blanks, comments and here-documents. */
struct shell_token shell_scan(struct shell_scanner *scanner);
/* A word without its quotes, and with ~ and $HOME filled in. NULL if it needs any other
 * expansion, or a `home` that is NULL. */
const char *shell_literal(struct arena *arena, const char *word, const char *home);

#endif
