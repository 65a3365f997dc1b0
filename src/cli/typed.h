/* A line of the chat as a command line: reading it, and completing its words. */
#ifndef HPCHELP_CLI_TYPED_H
#define HPCHELP_CLI_TYPED_H

#include "cli/arguments.h"
#include "cli/editor.h"

/* Split as a shell would, with quotes, ~ and *; nothing is run. None if the line is no command
 * line: it must start with "hpchelp", an option or a command's name. */
struct strings typed_words(struct arena *arena, const char *line);

/* Zero-initialise, and set `options`. */
struct typed_memory {
    struct options options;
    struct arena arena;
    struct strings jobs;
    int64_t jobs_asked_at;
};

/* Its context is a struct typed_memory. */
complete_fn typed_complete;

#endif
