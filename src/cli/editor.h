/* Reading the chat's messages from a terminal. The only file that uses readline. */
#ifndef HPCHELP_CLI_EDITOR_H
#define HPCHELP_CLI_EDITOR_H

#include "base/str.h"

struct completions {
    struct strings words;
    bool wants_files; /* instead */
};

/* What may stand as `word`, after the text `before` it. */
typedef struct completions complete_fn(void *context, struct arena *arena, const char *before,
                                       const char *word);

/* From here on Ctrl-C cancels, with run_cancel, and no longer ends the program. With `avoids_home`
 * ~/.inputrc is not read. */
void editor_start(complete_fn *complete, void *context, bool avoids_home);
/* The next message: a line, or all lines of a paste. "" after Ctrl-C, and NULL at the end. */
const char *editor_read(struct arena *arena, const char *prompt);
/* For the arrow keys. */
void editor_remember(const char *line);
void editor_forget(void);

#endif
